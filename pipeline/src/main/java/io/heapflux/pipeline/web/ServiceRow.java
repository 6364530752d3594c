package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.schemas.results.Severity;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One line of the fleet's table, gathered from the service's runs and active incidents. */
final class ServiceRow {
    static final Comparator<ServiceRow> WORST_FIRST = Comparator.<ServiceRow>comparingInt(row -> -rank(row.severity))
            .thenComparing(row -> row.liveRuns == 0 && row.recent == null)
            .thenComparing(row -> row.name);

    private static final List<Severity> SEVERITIES = List.of(Severity.values());
    private static final int LISTED_RUNTIMES = 3;

    private final String name;
    private final @Nullable ServiceHistory recent;
    private final Set<String> rules = new LinkedHashSet<>();
    private final Set<String> runtimes = new TreeSet<>();
    private @Nullable Severity severity;
    private @Nullable Double mostPausedShare;
    private int runs;
    private int liveRuns;
    private boolean matched;

    ServiceRow(String name, @Nullable ServiceHistory recent) {
        this.name = name;
        this.recent = recent;
    }

    static int rank(@Nullable Severity severity) {
        return severity == null ? -1 : SEVERITIES.indexOf(severity);
    }

    void matchName(Filter filter) {
        matched |= filter.matches(name);
    }

    boolean matched() {
        return matched;
    }

    void add(RunRow run, Filter filter) {
        matched = matched || run.matches(filter);
        runs++;
        runtimes.add(requireNonNullElse(run.collector(), run.runtime()));
        if (run.isLive()) {
            liveRuns++;
            Double share = run.pausedShare();
            if (share != null && (mostPausedShare == null || share > mostPausedShare)) {
                mostPausedShare = share;
            }
        }
    }

    void add(Incident incident) {
        rules.add(incident.rule());
        severity = rank(incident.severity()) > rank(severity) ? incident.severity() : severity;
    }

    Json toJson() {
        return new Json()
                .put("name", name)
                .put("severity", severity)
                .put("rules", List.copyOf(rules))
                .put("runtimes", runtimes.stream().limit(LISTED_RUNTIMES).toList())
                .put("runs", runs)
                .put("liveRuns", liveRuns)
                .put("mostPausedShare", mostPausedShare)
                .put("recent", recent == null ? null : recent.digest(RecentServices.SPAN_MS));
    }
}
