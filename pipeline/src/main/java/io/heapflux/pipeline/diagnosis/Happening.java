package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;

/** A rule about single events. Those that follow each other within its {@code clear-after} are one condition. */
abstract class Happening extends Diagnosis {
    private final Threshold leastTimes;
    private final Threshold clearAfter;
    private long times;
    private long firstMs;
    private long lastMs;

    Happening(Threshold leastTimes, Threshold clearAfter) {
        super(clearAfter.rule);
        this.leastTimes = leastTimes;
        this.clearAfter = clearAfter;
    }

    abstract boolean happened(Moment now);

    /** Returns the rest of the sentence that begins with the collection's name. */
    abstract String describe(Moment now, List<Figure> figures);

    @Override
    final void see(Moment now) {
        if (happened(now)) {
            count(now);
        } else if (isCalm(now, clearAfter)) {
            resolve(
                    now,
                    "It happened " + (times == 1 ? "once" : times + " times") + ", and has not for " + calmFor(now),
                    timesFigure());
            times = 0;
        }
    }

    private void count(Moment now) {
        if (times == 0 || (!isOpen() && now.elapsedMs() - lastMs >= now.limit(clearAfter))) {
            times = 0;
            firstMs = now.elapsedMs();
        }
        times++;
        lastMs = now.elapsedMs();
        hold(now);
        if (!isOpen() && times >= now.limit(leastTimes)) {
            List<Figure> figures = new ArrayList<>();
            if (now.event.pauseNs != UNKNOWN) {
                figures.add(new Figure("pause", now.event.pauseNs / 1e6, FigureUnit.ms));
            }
            String what = describe(now, figures);
            figures.add(timesFigure());
            Alert evidence = new Alert();
            Alerts.addEvidence(evidence, now.event);
            open(now, firstMs, Alerts.subject(evidence, "A collection") + " " + what, figures.toArray(Figure[]::new));
        }
    }

    static String andPaused(FlatEvent event) {
        return event.pauseNs == UNKNOWN ? "" : ", and stopped the application for " + Units.millis(event.pauseNs / 1e6);
    }

    private Figure timesFigure() {
        return new Figure("times", (double) times, FigureUnit.count);
    }

    @Override
    final void keepOwn(Slots slots) {
        times = slots.keep(times);
        firstMs = slots.keep(firstMs);
        lastMs = slots.keep(lastMs);
    }
}
