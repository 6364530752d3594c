package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import org.jspecify.annotations.Nullable;

/** Threads keep waiting for memory, or for a collection to end. */
final class AllocationStalls extends Diagnosis {
    /** Most runs never stall, and so never pay for these. */
    private record Sums(LastMinute stalls, LastMinute waitedNs) {}

    private @Nullable Sums sums;

    AllocationStalls() {
        super(Rule.ALLOCATION_STALLS);
    }

    @Override
    void see(Moment now) {
        FlatEvent event = now.event;
        if (event.body == Body.STALL
                && now.timed
                && (event.stallKind == StallKind.allocation || event.stallKind == StallKind.collection)) {
            judge(now);
        }
        if (isCalm(now, Threshold.STALLS_CLEAR)) {
            resolve(now, "Threads have hardly waited for memory for " + calmFor(now));
        }
    }

    private void judge(Moment now) {
        long stalls = sums().stalls().add(now.elapsedMs(), 1);
        double waitedMs = sums().waitedNs().add(now.elapsedMs(), now.event.durationNs) / 1e6;
        long spanMs = LastMinute.spanMs(now.elapsedMs());
        double scale = (isOpen() ? 0.5 : 1) * spanMs / LastMinute.MINUTE_MS;
        if (stalls < scale * now.limit(Threshold.STALLS_RATE) || waitedMs < scale * now.limit(Threshold.STALLS_TIME)) {
            return;
        }
        hold(now);
        if (!isOpen()) {
            open(
                    now,
                    Math.max(0, now.elapsedMs() - spanMs),
                    "The collector is not keeping up: threads waited for it " + stalls
                            + " times in about a minute, for " + Units.millis(waitedMs) + " in all",
                    new Figure("stalls", (double) stalls, FigureUnit.count),
                    new Figure("thread time waited", waitedMs, FigureUnit.ms));
        }
    }

    private Sums sums() {
        if (sums == null) {
            sums = new Sums(new LastMinute(), new LastMinute());
        }
        return sums;
    }

    @Override
    void keepOwn(Slots slots) {
        if (slots.keep(sums != null)) {
            sums().stalls().keep(slots);
            sums().waitedNs().keep(slots);
        }
    }
}
