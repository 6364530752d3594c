package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** OpenJ9's and IBM's verbosegc XML. */
public final class VerboseGcDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        return false;
    }

    @Override
    public LogParser newParser(LogContext context) {
        throw new UnsupportedOperationException();
    }
}
