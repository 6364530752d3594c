package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;

/**
 * One rule's view of one run, and the condition that it opens and resolves. A rule opens at its threshold and then
 * {@linkplain #hold holds} the condition at a lower one, which is what keeps it from flapping.
 */
abstract class Diagnosis {
    final Rule rule;
    private long openedAtSequence = UNKNOWN;
    private long sinceEpochMs;
    private long heldMs;

    Diagnosis(Rule rule) {
        this.rule = rule;
    }

    abstract void see(Moment now);

    /** Saves or restores the rule's own numbers. */
    abstract void keepOwn(Slots slots);

    final boolean isOpen() {
        return openedAtSequence != UNKNOWN;
    }

    /** @param sinceMs when the condition began, in the run's elapsed time */
    final Alert open(Moment now, long sinceMs, String message, Figure... figures) {
        openedAtSequence = now.event.sequence;
        sinceEpochMs = now.clock.toEpochMs(sinceMs);
        hold(now);
        return publish(now, AlertStatus.open, message, List.of(figures));
    }

    final void hold(Moment now) {
        heldMs = now.elapsedMs();
    }

    /** Returns whether the condition is open, and nothing has held it for this long. */
    final boolean isCalm(Moment now, Threshold clearAfter) {
        return isOpen() && now.elapsedMs() - heldMs >= now.limit(clearAfter);
    }

    final String calmFor(Moment now) {
        return Units.millis((double) (now.elapsedMs() - heldMs));
    }

    final void resolve(Moment now, String message, Figure... figures) {
        publish(now, AlertStatus.resolved, message, List.of(figures));
        openedAtSequence = UNKNOWN;
    }

    private Alert publish(Moment now, AlertStatus status, String message, List<Figure> figures) {
        Alert alert = Alerts.of(rule, now.settings, now.run, openedAtSequence);
        Alerts.setCondition(alert, status, boxed(sinceEpochMs));
        Alerts.addEvidence(alert, now.event.whole());
        if (alert.getTimeMs() == null && now.clock.hasTime()) {
            long silentMs = now.event.body == Body.IDLE ? Math.max(0, now.event.silentMs) : 0;
            alert.setTimeMs(now.clock.toEpochMs(now.elapsedMs()) + silentMs);
        }
        alert.setMessage(message);
        alert.setFigures(figures);
        alert.setPrecedingGcs(now.recent.latest(RecentGcs.KEPT));
        now.alerts.add(alert);
        return alert;
    }

    final void keep(Slots slots) {
        if (slots.keep(isOpen())) {
            openedAtSequence = slots.keep(openedAtSequence);
            sinceEpochMs = slots.keep(sinceEpochMs);
            heldMs = slots.keep(heldMs);
        }
        keepOwn(slots);
    }
}
