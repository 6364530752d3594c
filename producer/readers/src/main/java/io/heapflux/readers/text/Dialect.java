package io.heapflux.readers.text;

/** One runtime's way of writing a text log. */
public interface Dialect {
    /** Returns whether this line shows that the log is in this dialect. It must not move the line's start. */
    boolean recognises(Line line);

    LogParser newParser(LogContext context);
}
