package io.heapflux.readers.v8;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** V8's GC traces. */
public final class V8Dialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        return false;
    }

    @Override
    public LogParser newParser(LogContext context) {
        throw new UnsupportedOperationException();
    }
}
