package io.heapflux.pipeline.incident;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The alerts of one rule in one service that lie close together. Times are those given to {@link Incidents#add}. */
public final class Incident {
    private static final int MAX_INSTANCES = 10_000;

    /** The latest opening of each condition that is open. */
    private final Map<String, Alert> openConditions = new LinkedHashMap<>();

    /** The records that ended conditions because their runs are gone. */
    private final Map<String, Alert> goneConditions = new LinkedHashMap<>();

    private final @Nullable String soleRun;

    private final Map<String, String> instancesByRun = new LinkedHashMap<>();
    private final Alert first;
    private final long openedMs;
    private Alert worst;
    private long lastMs;
    private long alerts;

    Incident(Alert alert, long atMs, @Nullable String soleRun) {
        this.soleRun = soleRun;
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

    /** Returns the run that this incident is kept for alone, or null if any run of the service may join it. */
    public @Nullable String soleRun() {
        return soleRun;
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

    /** Returns the records that opened the conditions which still hold. */
    public Collection<Alert> openConditions() {
        return Collections.unmodifiableCollection(openConditions.values());
    }

    /** Returns the records that ended its conditions because their runs are gone. */
    public Collection<Alert> goneConditions() {
        return Collections.unmodifiableCollection(goneConditions.values());
    }

    /** Returns the gravest condition that still holds or, if none does, the worst alert. */
    public Alert leading() {
        return openConditions.values().stream().max(Incidents.BY_GRAVITY).orElse(worst);
    }

    /** Returns whether the condition was open here. */
    boolean resolves(Alert resolution) {
        String condition = Incidents.conditionOf(resolution);
        boolean wasOpen = openConditions.remove(condition) != null;
        if (!resolution.getRunGone()) {
            goneConditions.remove(condition);
        } else if (wasOpen) {
            goneConditions.put(condition, resolution);
        }
        return wasOpen;
    }

    void noteGone(Alert resolution) {
        String condition = Incidents.conditionOf(resolution);
        if (!openConditions.containsKey(condition)) {
            goneConditions.put(condition, resolution);
        }
    }

    void extendTo(long atMs) {
        lastMs = Math.max(lastMs, atMs);
    }

    void add(Alert alert, long atMs) {
        if (alert.getStatus() == AlertStatus.open) {
            openConditions.put(Incidents.conditionOf(alert), alert);
            goneConditions.remove(Incidents.conditionOf(alert));
        }
        addOver(alert, atMs);
    }

    /** Adds an alert without opening its condition. */
    void addOver(Alert alert, long atMs) {
        // A condition that comes back with its run has been counted, unless that was in an earlier incident.
        if (!Incidents.isReopening(alert) || !instancesByRun.containsKey(alert.getRun())) {
            alerts++;
        }
        addInstance(alert.getRun(), requireNonNullElse(alert.getInstance(), alert.getRun()));
        include(alert, atMs);
    }

    void absorb(Incident later) {
        alerts += later.alerts;
        openConditions.putAll(later.openConditions);
        goneConditions.putAll(later.goneConditions);
        goneConditions.keySet().removeAll(openConditions.keySet());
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
