package io.heapflux.readers.hotspot;

import io.heapflux.readers.device.DevicePrefix;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** HotSpot's unified logging, which JDK 9 and later write for {@code -Xlog:gc}. */
public final class UnifiedDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        Prefix prefix = new Prefix();
        prefix.locate(line);
        boolean alike = prefix.hasGcId()
                || (prefix.isGcTagged() && prefix.decorators() > 1)
                || (prefix.decorators() > 0 && Stalls.isStall(line, prefix.message()))
                || Header.beginsRun(line, prefix.message());
        // An app on a phone may log anything, and JVM decorators are also looked for in mid-line.
        return alike && !DevicePrefix.begins(line);
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new UnifiedParser(context);
    }
}
