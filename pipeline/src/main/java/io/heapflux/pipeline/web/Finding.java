package io.heapflux.pipeline.web;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Severity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * An incident as a page shows it.
 *
 * @param active it concerns live runs, and is not over
 */
record Finding(Incident incident, boolean active) {
    private static final int LISTED_INSTANCES = 12;

    /** Returns the gravest severity among the findings of each run. */
    static Map<String, Severity> severityByRun(Stream<Finding> findings) {
        Map<String, Severity> byRun = new HashMap<>();
        findings.forEach(finding -> finding.instancesByRun()
                .keySet()
                .forEach(run -> byRun.merge(run, finding.incident.severity(), (a, b) -> a.compareTo(b) > 0 ? a : b)));
        return byRun;
    }

    /** An active incident concerns only the runs in which its condition still holds. */
    private Map<String, String> instancesByRun() {
        if (!active || !incident.hasOpenCondition()) {
            return incident.instancesByRun();
        }
        Map<String, String> holding = new LinkedHashMap<>();
        for (Alert open : incident.openConditions()) {
            holding.put(open.getRun(), Objects.requireNonNullElse(open.getInstance(), open.getRun()));
        }
        return holding;
    }

    boolean matches(Filter filter) {
        return filter.matches(
                        incident.service(), incident.rule(), incident.severity().name())
                || incident.instancesByRun().values().stream().anyMatch(filter::matches);
    }

    boolean hasOwnTimes() {
        return Objects.equals(incident.first().getTimeMs(), incident.openedMs());
    }

    boolean overlaps(Range range) {
        return range.overlaps(sinceMs(), incident.hasOpenCondition() && active ? Long.MAX_VALUE : incident.lastMs());
    }

    /** A condition may have begun before it was noticed. */
    private long sinceMs() {
        Long sinceMs = incident.first().getSinceMs();
        Long noticedMs = incident.first().getTimeMs();
        return incident.openedMs() - (sinceMs == null || noticedMs == null ? 0 : noticedMs - sinceMs);
    }

    Json toJson() {
        Alert first = incident.first();
        Map<String, String> instances = instancesByRun();
        boolean placed = first.getTimeMs() != null || incident.openedMs() != 0;
        return new Json()
                .put("id", incident.id())
                .put("active", active)
                .put("unresolved", incident.hasOpenCondition())
                .put("sinceMs", placed ? sinceMs() : null)
                .put("lastMs", placed ? incident.lastMs() : null)
                .put("alerts", incident.alerts())
                .put("worst", active ? incident.leading() : incident.worst())
                .put("goneRuns", incident.goneConditions().size())
                .put("instanceCount", instances.size())
                .put(
                        "instances",
                        instances.entrySet().stream()
                                .limit(LISTED_INSTANCES)
                                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                                .toList());
    }
}
