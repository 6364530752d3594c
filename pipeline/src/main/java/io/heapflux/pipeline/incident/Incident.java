package io.heapflux.pipeline.incident;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The alerts of one rule in one service that lie close together. Times are those given to {@link Incidents#add}. */
public final class Incident {
    private static final int MAX_INSTANCES = 10_000;

    private final Set<String> openConditions = new HashSet<>();
    private final Map<String, String> instancesByRun = new LinkedHashMap<>();
    private final Alert first;
    private final long openedMs;
    private Alert worst;
    private long lastMs;
    private long alerts;

    Incident(Alert alert, long atMs) {
        first = alert;
        worst = alert;
        openedMs = atMs;
        lastMs = atMs;
    }

    /** Returns the id of its first alert. */
    public String id() {
        return first.getId();
    }

    public String service() {
        return first.getService();
    }

    public String rule() {
        return first.getRule();
    }

    public Alert first() {
        return first;
    }

    /** Returns the most severe alert and, among equals, the longest pause or else the earliest. */
    public Alert worst() {
        return worst;
    }

    public Severity severity() {
        return worst.getSeverity();
    }

    public boolean pages() {
        return severity() != Severity.notice;
    }

    public long openedMs() {
        return openedMs;
    }

    public long lastMs() {
        return lastMs;
    }

    /** Counts a lasting condition once. */
    public long alerts() {
        return alerts;
    }

    /** Returns the instances concerned, by run. A run without an instance stands under its id. */
    public Map<String, String> instancesByRun() {
        return Collections.unmodifiableMap(instancesByRun);
    }

    public boolean hasOpenCondition() {
        return !openConditions.isEmpty();
    }

    boolean resolves(String conditionId) {
        return openConditions.remove(conditionId);
    }

    void extendTo(long atMs) {
        lastMs = Math.max(lastMs, atMs);
    }

    void add(Alert alert, long atMs) {
        alerts++;
        if (alert.getStatus() == AlertStatus.open) {
            openConditions.add(alert.getId());
        }
        addInstance(alert.getRun(), requireNonNullElse(alert.getInstance(), alert.getRun()));
        include(alert, atMs);
    }

    void absorb(Incident later) {
        alerts += later.alerts;
        openConditions.addAll(later.openConditions);
        later.instancesByRun.forEach(this::addInstance);
        include(later.worst, later.lastMs);
    }

    private void addInstance(String run, String instance) {
        if (instancesByRun.size() < MAX_INSTANCES) {
            instancesByRun.put(run, instance);
        }
    }

    private void include(Alert gravest, long toMs) {
        extendTo(toMs);
        worst = Incidents.BY_GRAVITY.compare(gravest, worst) > 0 ? gravest : worst;
    }
}
