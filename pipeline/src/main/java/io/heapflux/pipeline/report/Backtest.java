package io.heapflux.pipeline.report;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.Alert;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The incidents that a replay's alerts would have made, had they come live. */
final class Backtest {
    private final Incidents incidents = new Incidents();
    private final Incidents paged = Incidents.forPaging();

    void add(Results results) {
        for (Alert alert : results.alerts()) {
            long atMs = requireNonNullElse(alert.getTimeMs(), 0L);
            incidents.add(alert, atMs);
            paged.add(alert, atMs);
        }
    }

    List<Incident> ranked() {
        return incidents.ranked();
    }

    long pages() {
        return paged.ranked().stream().filter(Incident::pages).count();
    }

    Map<String, Long> pagesByRule() {
        return paged.ranked().stream()
                .filter(Incident::pages)
                .collect(Collectors.groupingBy(Incident::rule, TreeMap::new, Collectors.counting()));
    }

    static Map<String, @Nullable Object> toJson(Incident incident) {
        Map<String, @Nullable Object> json = new HashMap<>();
        boolean timed = incident.first().getTimeMs() != null;
        json.put("id", incident.id());
        json.put("rule", incident.rule());
        json.put("service", incident.service());
        json.put("severity", incident.severity());
        json.put("pages", incident.pages());
        json.put("open", incident.hasOpenCondition());
        json.put("startMs", timed ? incident.openedMs() : null);
        json.put("lastMs", timed ? incident.lastMs() : null);
        json.put("alerts", incident.alerts());
        json.put("runs", incident.instancesByRun().size());
        json.put("message", incident.worst().getMessage());
        return json;
    }
}
