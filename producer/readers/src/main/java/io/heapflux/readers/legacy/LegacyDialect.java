package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** The GC logs of HotSpot 8 and older. */
public final class LegacyDialect implements Dialect {
    private static final Keywords<String> TABLE_LINES =
            Keywords.of("Desired survivor size ", "- age ", "{Heap before GC", "Heap after GC");

    @Override
    public boolean recognises(Line line) {
        for (int bracket = line.indexOf('[', line.start()); bracket >= 0; bracket = line.indexOf('[', bracket + 1)) {
            if (beginsRecord(line, bracket)) {
                return true;
            }
        }
        Line banner = Banner.mayBeginIn(line) ? Banner.withoutPrefix(line) : line;
        return Banner.namesJvm(banner)
                || Banner.beginsRotatedPart(banner)
                || banner.has(banner.start(), Banner.FLAGS + "-XX:");
    }

    /** The tenuring table and the heap's picture. */
    @Override
    public boolean owns(Line line) {
        return TABLE_LINES.standAt(line, line.start()) || (line.end() == line.start() + 1 && line.endsWith("}"));
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new LegacyParser(context);
    }

    private static boolean beginsRecord(Line line, int bracket) {
        boolean stamped = Stamps.precede(line, bracket);
        if (!stamped && bracket != line.start() && !line.endsWith("secs]") && !line.endsWith("secs] ")) {
            return false;
        }
        Label label = Label.at(line, bracket + 1);
        return switch (label.role()) {
            case CONCURRENT -> true;
            case YOUNG -> Openings.isParNewPause(line, bracket);
            case SHENANDOAH -> ShenandoahSteps.isStep(line, bracket, Collector.UNKNOWN);
            default -> Openings.opensPause(line, bracket, label);
        };
    }
}
