package io.heapflux.readers.ark;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** ArkCompiler's lines in hilog, and what {@code replay --format ark} prints. */
public final class ArkDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        int tag = line.indexOf(Headline.TAG, line.start());
        if (tag < 0) {
            return RunHeader.isCertain(line);
        }
        int runtime = line.indexOf("/ArkCompiler", line.start());
        return Headline.beginsAt(line, tag + Headline.TAG.length()) || (runtime >= 0 && runtime < tag);
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new ArkParser(context);
    }
}
