package io.heapflux.pipeline.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Raises an alert for a pause or stall strictly above its threshold. A cycle's concurrent time never counts. */
public final class LongGcRule {
    private final LongGcThresholds thresholds;
    private final RuleSettings settings;
    private final boolean hasAppState;

    /** Makes the rule for one run. */
    public LongGcRule(StageSettings stages, RunIdentity run) {
        thresholds = stages.longGcByService().getOrDefault(run.service(), stages.longGc());
        settings = stages.rulesOf(run.service());
        hasAppState = List.of(Runtimes.ENGINE, Runtimes.ARK, Runtimes.ART).contains(run.runtime());
    }

    /** The statistics count these also where the rule is off. */
    public boolean isLong(FlatEvent event) {
        return durationNs(event) > thresholds.of(hasAppState, event);
    }

    /** Returns the alert for a long event, unless the rule is off. */
    public @Nullable Alert raise(RunIdentity run, FlatEvent event) {
        if (!settings.isOn(Rule.LONG_GC)) {
            return null;
        }
        long durationNs = durationNs(event);
        long thresholdNs = thresholds.of(hasAppState, event);
        Alert alert = Alerts.of(Rule.LONG_GC, settings, run.withHistory(event.history), event.sequence);
        Alerts.addEvidence(alert, event);
        alert.setDurationMs(durationNs / 1e6);
        alert.setThresholdMs(thresholdNs / 1e6);
        alert.setMessage(what(alert, event) + " for " + millis(durationNs) + " ms, above the threshold of "
                + millis(thresholdNs) + " ms");
        boolean stall = event.body == Body.STALL;
        alert.setFigures(List.of(new Figure(stall ? "stall" : "pause", durationNs / 1e6, FigureUnit.ms)));
        // The cure for a long GC is that of its cause, where the event shows one.
        if (stall) {
            alert.setAdvice(Advice.of(Rule.ALLOCATION_STALLS, run));
        } else if (ExplicitGc.isRequested(event)) {
            alert.setAdvice(Advice.of(Rule.EXPLICIT_GC, run));
        } else if (CpuStarved.isStarved(event, settings)) {
            alert.setAdvice(Advice.of(Rule.CPU_STARVED, run));
        } else if (EvacuationFailure.failureOf(event) != null) {
            alert.setAdvice(Advice.of(Rule.EVACUATION_FAILURE, run));
        }
        return alert;
    }

    private static long durationNs(FlatEvent event) {
        return event.body == Body.STALL ? event.durationNs : event.pauseNs;
    }

    private static String what(Alert alert, FlatEvent event) {
        if (event.body != Body.STALL) {
            return Alerts.subject(alert, event.body == Body.PAUSE ? "A pause" : "A collection")
                    + " stopped the application";
        }
        String wait = switch (event.stallKind) {
            case allocation -> "A wait for memory";
            case collection -> "A wait for a collection";
            case relocation -> "A wait for a relocation";
            case other -> "A stall";
        };
        return Alerts.subject(alert, wait) + " held up " + requireNonNullElse(alert.getThread(), "a thread");
    }

    private static String millis(long ns) {
        return BigDecimal.valueOf(ns / 1000, 3).stripTrailingZeros().toPlainString();
    }
}
