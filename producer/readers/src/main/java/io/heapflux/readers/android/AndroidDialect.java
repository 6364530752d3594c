package io.heapflux.readers.android;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** ART's lines in logcat and in ANR traces. */
public final class AndroidDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        return false;
    }

    @Override
    public LogParser newParser(LogContext context) {
        throw new UnsupportedOperationException();
    }
}
