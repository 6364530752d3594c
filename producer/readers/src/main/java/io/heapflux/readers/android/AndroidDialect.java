package io.heapflux.readers.android;

import io.heapflux.readers.device.DevicePrefix;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** ART's lines in logcat and in ANR traces. */
public final class AndroidDialect implements Dialect {
    /** The two kinds of header come before the lines that they belong to, so the parser must see them. */
    @Override
    public boolean recognises(Line line) {
        int marker = GcLine.markerIn(line, line.start());
        return marker >= 0 || DevicePrefix.isHeader(line) || Dumps.isHeader(line, line.start()) || Dump.isSign(line);
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new AndroidParser(context);
    }
}
