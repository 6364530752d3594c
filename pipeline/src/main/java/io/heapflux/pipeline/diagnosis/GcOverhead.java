package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;

/** The application spends too much of its time paused. Lost or filtered pauses only make the share smaller. */
final class GcOverhead extends Diagnosis {
    private final LastMinute pausedNs = new LastMinute();

    GcOverhead() {
        super(Rule.GC_OVERHEAD);
    }

    @Override
    void see(Moment now) {
        if (now.timed && now.event.pauseNs > 0) {
            long nowMs = now.elapsedMs();
            double pausedMs = pausedNs.add(nowMs, now.event.pauseNs) / 1e6;
            double limit = now.limit(Threshold.OVERHEAD_PAUSED);
            double share = pausedMs / LastMinute.spanMs(nowMs);
            if (!isOpen() && share >= limit) {
                raise(now, pausedMs, limit);
            } else if (share >= limit / 2) {
                hold(now);
            }
        }
        if (isCalm(now, Threshold.OVERHEAD_CLEAR)) {
            resolve(
                    now,
                    "The time paused has been under " + Units.percent(now.limit(Threshold.OVERHEAD_PAUSED) / 2)
                            + " for " + calmFor(now));
        }
    }

    private void raise(Moment now, double pausedMs, double limit) {
        double spanMs = Math.max(pausedMs, (double) Math.min(now.elapsedMs(), LastMinute.spanMs(now.elapsedMs())));
        double share = pausedMs / spanMs;
        open(
                now,
                Math.max(0, now.elapsedMs() - (long) spanMs),
                "The application was paused for " + Units.percent(share) + " of the last " + Units.millis(spanMs)
                        + ", above the threshold of " + Units.percent(limit),
                new Figure("share of time paused", share, FigureUnit.share),
                new Figure("time paused", pausedMs, FigureUnit.ms));
    }

    @Override
    void keepOwn(Slots slots) {
        pausedNs.keep(slots);
    }
}
