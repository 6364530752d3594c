package io.heapflux.pipeline.stats;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Raises an alert for a pause or stall strictly above its threshold. A cycle's concurrent time never counts. */
public final class LongGcRule {
    private static final String RULE = "long-gc";
    private static final long MS = 1_000_000;

    private final LongGcThresholds thresholds;
    private final boolean hasAppState;

    /** Makes the rule for one run. */
    public LongGcRule(StageSettings settings, RunIdentity run) {
        thresholds = settings.longGcByService().getOrDefault(run.service(), settings.longGc());
        hasAppState = List.of(Runtimes.ENGINE, Runtimes.ARK, Runtimes.ART).contains(run.runtime());
    }

    public @Nullable Alert check(RunIdentity run, FlatEvent flat) {
        long durationNs = flat.body == Body.STALL ? flat.durationNs : flat.pauseNs;
        long thresholdNs = thresholds.of(hasAppState, flat);
        if (durationNs <= thresholdNs) {
            return null;
        }
        Event event = flat.whole();
        Alert alert = newAlert(run, event, durationNs, thresholdNs);
        String what = switch (flat.body) {
            case COLLECTION -> describe(alert, requireNonNull(event.getCollection()));
            case PAUSE -> describe(alert, requireNonNull(event.getPause()));
            default -> describe(alert, requireNonNull(event.getStall()));
        };
        alert.setMessage(
                what + " for " + millis(durationNs) + " ms, above the threshold of " + millis(thresholdNs) + " ms");
        return alert;
    }

    private static Alert newAlert(RunIdentity run, Event event, long durationNs, long thresholdNs) {
        Alert alert = new Alert();
        alert.setId(run.run() + "/" + event.getSequence() + "/" + RULE);
        alert.setRule(RULE);
        alert.setRun(run.run());
        alert.setService(run.service());
        alert.setInstance(run.instance());
        alert.setRuntime(run.runtime());
        alert.setCollector(run.collector());
        alert.setImported(run.imported());
        alert.setSequence(event.getSequence());
        alert.setTimeMs(event.getEndNs() == null ? null : event.getEndNs() / MS);
        alert.setDurationMs(Rates.millis(durationNs));
        alert.setThresholdMs(Rates.millis(thresholdNs));
        alert.setOrigin(event.getOrigin());
        alert.setPhases(List.of());
        alert.setSpaces(List.of());
        alert.setFailures(List.of());
        alert.setStatus(AlertStatus.fired);
        alert.setSeverity(Severity.warning);
        alert.setFigures(List.of());
        alert.setPrecedingGcs(List.of());
        return alert;
    }

    private static String describe(Alert alert, GcCollection gc) {
        alert.setKind(gc.getKind());
        alert.setName(gc.getName());
        alert.setGcId(gc.getGcId());
        alert.setCause(gc.getCause());
        alert.setAppState(gc.getAppState());
        alert.setMarkReason(gc.getMarkReason());
        alert.setPhases(gc.getPhases());
        alert.setHeap(gc.getHeap());
        alert.setSpaces(gc.getSpaces());
        alert.setNativeMemory(gc.getNativeMemory());
        alert.setFailures(gc.getFailures());
        alert.setCpu(gc.getCpu());
        return sentence(alert, Objects.requireNonNullElse(gc.getName(), "A collection"), "stopped the application");
    }

    private static String describe(Alert alert, Pause pause) {
        alert.setKind(pause.getKind());
        alert.setName(pause.getName());
        alert.setGcId(pause.getGcId());
        alert.setCause(pause.getCause());
        alert.setAppState(pause.getAppState());
        alert.setMarkReason(pause.getMarkReason());
        alert.setPhases(pause.getPhases());
        alert.setHeap(pause.getHeap());
        alert.setSpaces(pause.getSpaces());
        alert.setCpu(pause.getCpu());
        return sentence(alert, Objects.requireNonNullElse(pause.getName(), "A pause"), "stopped the application");
    }

    private static String describe(Alert alert, Stall stall) {
        alert.setStallKind(stall.getKind());
        alert.setThread(stall.getThread());
        alert.setGcId(stall.getGcId());
        alert.setCause(stall.getCause());
        alert.setAppState(stall.getAppState());
        String wait = switch (stall.getKind()) {
            case allocation -> "A wait for memory";
            case collection -> "A wait for a collection";
            case relocation -> "A wait for a relocation";
            case other -> "A stall";
        };
        return sentence(alert, wait, stall.getThread() == null ? "held up a thread" : "held up " + stall.getThread());
    }

    private static String sentence(Alert alert, String subject, String effect) {
        String cause = alert.getCause() == null ? "" : " (" + alert.getCause() + ")";
        return subject + cause + " " + effect;
    }

    private static String millis(long ns) {
        return BigDecimal.valueOf(ns / 1000, 3).stripTrailingZeros().toPlainString();
    }
}
