package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** The GC logs of HotSpot 8 and older. */
public final class LegacyDialect implements Dialect {
    @Override
    public boolean recognises(Line line) {
        for (int bracket = line.indexOf('[', line.start()); bracket >= 0; bracket = line.indexOf('[', bracket + 1)) {
            if (beginsRecord(line, bracket)) {
                return true;
            }
        }
        Line banner = Banner.withoutPrefix(line);
        return Banner.namesJvm(banner)
                || Banner.beginsRotatedPart(banner)
                || banner.has(banner.start(), Banner.FLAGS + "-XX:");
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
