package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;

/** A source with heartbeats has stopped. Only a marker can say so, since a run's time stands still without its events. */
final class Silent extends Diagnosis {
    private boolean beats;
    private boolean inputEnded;

    Silent() {
        super(Rule.SILENT);
    }

    @Override
    void see(Moment now) {
        FlatEvent event = now.event;
        if (event.body == Body.IDLE) {
            inputEnded |= event.silentMs == UNKNOWN;
            if (!event.evict && wouldOpen(now.run, event.silentMs, now.settings)) {
                open(
                        now,
                        now.elapsedMs(),
                        "Nothing has come for " + Units.millis((double) event.silentMs)
                                + " from a source that sends heartbeats",
                        new Figure("silence", (double) event.silentMs, FigureUnit.ms));
            }
        } else if (!now.late) {
            inputEnded = false;
            beats |= event.body == Body.HEARTBEAT && event.endNs != UNKNOWN;
            hear(now);
        }
    }

    /** Any event ends a silence, whatever its time turns out to be. */
    void hear(Moment now) {
        if (isOpen()) {
            resolve(now, "The source is sending again");
        }
    }

    /** It would otherwise end as it opens, where it is set to wait long. */
    @Override
    double goneAfterMs(RuleSettings settings) {
        return Math.max(super.goneAfterMs(settings), 2 * settings.get(Threshold.SILENT_AFTER));
    }

    boolean wouldOpen(RunIdentity run, long silentMs, RuleSettings settings) {
        // A busy engine has no need to send one, but would.
        boolean promised = beats || run.runtime().equals(Runtimes.ENGINE);
        return promised
                && !isOpen()
                && !inputEnded
                && !run.isImported()
                && silentMs >= settings.get(Threshold.SILENT_AFTER);
    }

    @Override
    void keepOwn(Slots slots) {
        beats = slots.keep(beats);
        inputEnded = slots.keep(inputEnded);
    }
}
