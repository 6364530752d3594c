package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.schemas.results.Severity;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One line of the fleet's table, gathered from the service's runs and active incidents. */
final class ServiceRow {
    static final Comparator<ServiceRow> WORST_FIRST = Comparator.<ServiceRow>comparingInt(row -> -rank(row.severity))
            .thenComparing(row -> row.liveRuns == 0 && !row.hasFigures())
            .thenComparing(row -> row.name);

    /** What a service without an active incident is called. Only one that is seen to run well is healthy. */
    enum State {
        HEALTHY,
        NO_RECENT_DATA,
        STARTING,
        SILENT,
        NO_LIVE_RUNS
    }

    /** A run is listed after its first minute, and its windows take a moment to arrive. */
    private static final long UNLISTED_MS = 90_000;

    private static final List<Severity> SEVERITIES = List.of(Severity.values());
    private static final int LISTED_RUNTIMES = 3;

    private final String name;
    private final @Nullable RecentWindows recent;
    private final long nowMs;
    private final Set<String> rules = new LinkedHashSet<>();
    private final Set<String> runtimes = new TreeSet<>();
    private @Nullable Severity severity;
    private @Nullable Double mostPausedShare;
    private int runs;
    private int liveRuns;
    private long lastSummaryMs;
    private boolean lastRunIsSilent;
    private boolean matched;

    ServiceRow(String name, @Nullable RecentWindows recent, long nowMs) {
        this.name = name;
        this.recent = recent;
        this.nowMs = nowMs;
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
        if (!run.imported() && run.writtenMs() > lastSummaryMs) {
            lastSummaryMs = run.writtenMs();
            lastRunIsSilent = run.isSilent(nowMs);
        }
        if (run.isLive(nowMs)) {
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

    private boolean hasFigures() {
        return recent != null && !recent.isEmpty();
    }

    private State state() {
        if (liveRuns > 0) {
            return hasFigures() ? State.HEALTHY : State.NO_RECENT_DATA;
        }
        // A window that begins after every listed run's last word comes from a new one.
        if (recent != null && recent.latestAtMs() > Math.max(lastSummaryMs + Timeline.WINDOW_MS, nowMs - UNLISTED_MS)) {
            return State.STARTING;
        }
        return lastRunIsSilent ? State.SILENT : State.NO_LIVE_RUNS;
    }

    Json toJson() {
        return new Json()
                .put("name", name)
                .put("severity", severity)
                .put("state", state().name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .put("rules", List.copyOf(rules))
                .put("runtimes", runtimes.stream().limit(LISTED_RUNTIMES).toList())
                .put("runs", runs)
                .put("liveRuns", liveRuns)
                .put("mostPausedShare", mostPausedShare)
                .put("recent", recent == null ? null : recent.digest(nowMs));
    }
}
