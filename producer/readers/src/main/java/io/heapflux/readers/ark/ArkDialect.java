package io.heapflux.readers.ark;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** Ark's lines in hilog. */
public final class ArkDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        return false;
    }

    @Override
    public LogParser newParser(LogContext context) {
        throw new UnsupportedOperationException();
    }
}
