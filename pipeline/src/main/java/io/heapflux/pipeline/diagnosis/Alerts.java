package io.heapflux.pipeline.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the records of all rules have in common. */
final class Alerts {
    static final long MS = 1_000_000;

    private Alerts() {}

    /** @param place what tells this alert from the rule's others for the run */
    static Alert of(Rule rule, RuleSettings settings, RunIdentity run, long place) {
        Alert alert = new Alert();
        alert.setId(run.run() + "/" + place + "/" + rule.id());
        alert.setRule(rule.id());
        alert.setRun(run.run());
        alert.setService(run.service());
        alert.setInstance(run.instance());
        alert.setRuntime(run.runtime());
        alert.setCollector(run.collector());
        alert.setImported(run.imported());
        alert.setReprocessed(run.isReprocessed());
        alert.setStatus(AlertStatus.fired);
        alert.setSeverity(settings.severity(rule));
        alert.setAdvice(Advice.of(rule, run));
        alert.setPhases(List.of());
        alert.setSpaces(List.of());
        alert.setFailures(List.of());
        alert.setFigures(List.of());
        alert.setPrecedingGcs(List.of());
        return alert;
    }

    /** Turns a new alert into a record of the condition that its id names. */
    static void setCondition(Alert alert, AlertStatus status, @Nullable Long sinceMs) {
        alert.setStatus(status);
        alert.setConditionId(alert.getId());
        alert.setSinceMs(sinceMs);
        if (status == AlertStatus.resolved) {
            alert.setId(alert.getId() + "/resolved");
        }
    }

    static void addEvidence(Alert alert, FlatEvent flat) {
        Event event = flat.whole();
        alert.setSequence(event.getSequence());
        alert.setTimeMs(flat.endNs == FlatEvent.UNKNOWN ? null : flat.endNs / MS);
        alert.setOrigin(event.getOrigin());
        if (event.getCollection() != null) {
            add(alert, event.getCollection());
        } else if (event.getPause() != null) {
            add(alert, event.getPause());
        } else if (event.getStall() != null) {
            add(alert, event.getStall());
        }
    }

    /** Returns the name and cause of the alert's collection or pause, to begin a sentence with. */
    static String subject(Alert alert, String unnamed) {
        return requireNonNullElse(alert.getName(), unnamed)
                + (alert.getCause() == null ? "" : " (" + alert.getCause() + ")");
    }

    private static void add(Alert alert, GcCollection gc) {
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
    }

    private static void add(Alert alert, Pause pause) {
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
    }

    private static void add(Alert alert, Stall stall) {
        alert.setStallKind(stall.getKind());
        alert.setThread(stall.getThread());
        alert.setGcId(stall.getGcId());
        alert.setCause(stall.getCause());
        alert.setAppState(stall.getAppState());
    }
}
