package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule's view of one run, and the condition that it opens and resolves. A rule opens at its threshold and then
 * {@linkplain #hold holds} the condition at a lower one, which is what keeps it from flapping.
 */
abstract class Diagnosis {
    final Rule rule;
    private long openedAtSequence = UNKNOWN;
    private long sinceEpochMs;
    private long heldMs;

    /** What the open condition's first record said. */
    @Nullable
    String openedWith;

    /** The condition is open, but no reader takes it as active: its run is gone, or was history when it opened. */
    private boolean dormant;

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
    final void open(Moment now, long sinceMs, String message, Figure... figures) {
        openedAtSequence = now.event.sequence;
        sinceEpochMs = now.clock.toEpochMs(sinceMs);
        hold(now);
        openedWith = message;
        dormant = now.run.history();
        publish(now, AlertStatus.open, message, List.of(figures));
    }

    /** Returns for how long a run must be silent before this condition ends with it. */
    double goneAfterMs(RuleSettings settings) {
        return settings.get(Threshold.GONE_AFTER);
    }

    final boolean endsWithSilence(long silentMs, RuleSettings settings) {
        return isOpen() && !dormant && silentMs >= goneAfterMs(settings);
    }

    /** Tells readers that the condition is over. The rule itself is not told, so its later alerts are those of a replay. */
    final void publishGone(Moment now) {
        dormant = true;
        double silentMs = (double) now.event.silentMs;
        Alert alert = publish(
                now,
                AlertStatus.resolved,
                "Nothing has come from the run for " + Units.millis(silentMs) + ", so it is taken to be gone",
                List.of(new Figure("silence", silentMs, FigureUnit.ms)));
        alert.setId(alert.getConditionId() + "/gone/" + now.event.sequence);
        alert.setRunGone(true);
    }

    final void publishIfBack(Moment now) {
        if (dormant) {
            dormant = false;
            String message = requireNonNullElse(openedWith, "The run is sending again, and the condition still holds");
            Alert alert = publish(now, AlertStatus.open, message, List.of());
            alert.setId(alert.getConditionId() + "/back/" + now.event.sequence);
        }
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
        publish(now, AlertStatus.resolved, message, List.of(figures))
                .setRunGone(dormant && now.event.evict && !now.run.history());
        openedAtSequence = UNKNOWN;
        openedWith = null;
        dormant = false;
    }

    private Alert publish(Moment now, AlertStatus status, String message, List<Figure> figures) {
        Alert alert = Alerts.of(rule, now.settings, now.run, openedAtSequence);
        Alerts.setCondition(alert, status, boxed(sinceEpochMs));
        Alerts.addEvidence(alert, now.event);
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
        dormant = slots.keep(dormant);
    }
}
