package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;

/** A pause lasted far longer than the collector's threads ran, so they were waiting for a processor, a page or a disk. */
final class CpuStarved extends Happening {
    /** Logs give processor time in hundredths of a second. */
    private static final long ROUNDING_NS = 10 * Alerts.MS;

    CpuStarved() {
        super(Threshold.STARVED_TIMES, Threshold.STARVED_CLEAR);
    }

    static boolean isStarved(FlatEvent event, RuleSettings settings) {
        if (event.pauseNs <= 0 || event.cpuNs < 0) {
            return false;
        }
        long realNs = Math.min(event.pauseNs, event.cpuRealNs);
        return realNs >= settings.get(Threshold.STARVED_PAUSE) * Alerts.MS
                && realNs >= settings.get(Threshold.STARVED_FACTOR) * (event.cpuNs + ROUNDING_NS);
    }

    @Override
    boolean happened(Moment now) {
        return isStarved(now.event, now.settings);
    }

    @Override
    String describe(Moment now, List<Figure> figures) {
        figures.add(new Figure("processor time", now.event.cpuNs / 1e6, FigureUnit.ms));
        return "stopped the application for " + Units.millis(now.event.pauseNs / 1e6) + " but got only "
                + Units.millis(now.event.cpuNs / 1e6) + " of processor time";
    }
}
