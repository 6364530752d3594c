package io.heapflux.readers.legacy;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** The GC logs of HotSpot 8 and older. */
public final class LegacyDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        return false;
    }

    @Override
    public LogParser newParser(LogContext context) {
        throw new UnsupportedOperationException();
    }
}
