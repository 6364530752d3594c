package io.heapflux.readers.v8;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** V8's GC traces. */
public final class V8Dialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        if (line.indexOf(" ms: ", line.start()) >= 0) {
            Head head = new Head();
            for (int from = line.start(); head.find(line, from); from = head.body) {
                boolean record = PlainRecords.namesCollector(line, head.body) || NvpRecords.beginsAt(line, head.body);
                if (record && !head.isolate.isEmpty()) {
                    return true;
                }
            }
        }
        return CrashReport.beginsIn(line);
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new V8Parser(context);
    }
}
