package io.heapflux.readers.graal;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/**
 * What the serial collector of a GraalVM native image writes for {@code -XX:+PrintGC} and {@code -XX:+VerboseGC}. Both
 * of its forms resemble HotSpot's, so it must be asked before those dialects.
 */
public final class GraalDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        Head head = new Head();
        return head.find(line) && (Summary.beginsAt(line, head.message) || Details.beginAt(line, head));
    }

    /** A cause has a line to itself, and new versions add causes. */
    @Override
    public boolean owns(Line line) {
        Head head = new Head();
        return head.find(line) && head.isNumbered();
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new GraalParser(context);
    }
}
