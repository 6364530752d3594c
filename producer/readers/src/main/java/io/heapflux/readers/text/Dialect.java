package io.heapflux.readers.text;

/** One runtime's way of writing a text log. */
public interface Dialect {
    /** Returns whether this line shows that the log is in this dialect. It must not move the line's start. */
    boolean recognises(Line line);

    /** Returns whether a line that is no sign of this dialect is yet one of its own, so that no other need be asked. */
    default boolean owns(Line line) {
        return false;
    }

    LogParser newParser(LogContext context);
}
