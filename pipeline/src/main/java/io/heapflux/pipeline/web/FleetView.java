package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Severity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of the dashboard as of one moment. Each is filtered, ranked and cut here, so that a page stays small. */
public final class FleetView {
    private static final int LISTED_FINDINGS = 6;
    private static final Map<String, Function<RunRow, @Nullable Number>> RUN_ORDERS = Map.of(
            "collections", RunRow::collections,
            "blocking", RunRow::blocking,
            "p99Ms", RunRow::p99Ms,
            "maxMs", RunRow::maxMs,
            "pausedShare", RunRow::pausedShare,
            "allocationRate", RunRow::allocationRate,
            "heapUsed", RunRow::heapUsed,
            "endMs", RunRow::endMs);

    private final List<RunRow> runs;
    private final Map<String, RecentWindows> recent;
    private final AlertLog alerts;
    private final List<Finding> findings;
    private final Map<String, Severity> severities;
    private final long nowMs;

    public FleetView(RunIndex runs, RecentServices services, AlertLog alerts, long nowMs) {
        Set<String> gone = alerts.goneRuns();
        this.runs = runs.rows()
                .map(run -> gone.contains(run.run()) ? run.goneIfIdle() : run)
                .toList();
        this.alerts = alerts;
        this.nowMs = nowMs;
        recent = services.at(nowMs);
        findings = alerts.findings(nowMs);
        severities = Finding.severityByRun(findings.stream().filter(Finding::active));
    }

    public Json fleet(Filter filter, int limit) {
        Map<String, ServiceRow> services = new HashMap<>();
        Function<String, ServiceRow> rowOf =
                name -> services.computeIfAbsent(name, unused -> new ServiceRow(name, recent.get(name), nowMs));
        recent.keySet().forEach(name -> rowOf.apply(name).matchName(filter));
        runs.forEach(run -> rowOf.apply(run.service()).add(run, filter));
        findings.stream()
                .filter(Finding::active)
                .forEach(finding -> rowOf.apply(finding.incident().service()).add(finding.incident()));
        List<ServiceRow> matching = services.values().stream()
                .filter(ServiceRow::matched)
                .sorted(ServiceRow.WORST_FIRST)
                .toList();
        return overview(finding -> true, runs)
                .put("serviceCount", services.size())
                .put("services", page(matching, limit, ServiceRow::toJson))
                .put("runs", filter.equals(Filter.NONE) ? null : runPage(runs.stream(), filter, "", limit));
    }

    public Json service(String name, Filter filter, String order, int limit) {
        List<RunRow> own =
                runs.stream().filter(run -> run.service().equals(name)).toList();
        RecentWindows windows = recent.get(name);
        return overview(finding -> finding.incident().service().equals(name), own)
                .put("recent", windows == null ? null : windows.digest(nowMs))
                .put("runs", runPage(own.stream(), filter, order, limit));
    }

    public Json incidents(Range range, Filter filter, int limit) {
        List<Finding> matching = findings.stream()
                .filter(finding -> finding.matches(filter) && finding.overlaps(range))
                .toList();
        List<Alert> latest = alerts.alerts().stream()
                .filter(alert -> range.equals(Range.ALL)
                        || (alert.getTimeMs() != null && range.overlaps(alert.getTimeMs(), alert.getTimeMs())))
                .filter(alert -> filter.matches(
                        alert.getService(),
                        alert.getRule(),
                        alert.getInstance(),
                        alert.getSeverity().name()))
                .toList();
        return new Json()
                .put("incidents", page(matching, limit, Finding::toJson))
                .put("alerts", page(latest, limit, alert -> alert));
    }

    private Json overview(Predicate<Finding> concerns, List<RunRow> rows) {
        Map<Boolean, List<Finding>> byActivity =
                findings.stream().filter(concerns).collect(Collectors.partitioningBy(Finding::active));
        return new Json()
                .put("active", page(requireNonNull(byActivity.get(true)), LISTED_FINDINGS, Finding::toJson))
                .put("past", page(requireNonNull(byActivity.get(false)), LISTED_FINDINGS / 2, Finding::toJson))
                .put("runCount", rows.size())
                .put("liveRuns", rows.stream().filter(run -> run.isLive(nowMs)).count())
                .put(
                        "affectedRuns",
                        rows.stream()
                                .filter(run -> run.isLive(nowMs) && severities.containsKey(run.run()))
                                .count());
    }

    private Json runPage(Stream<RunRow> rows, Filter filter, String order, int limit) {
        Function<RunRow, @Nullable Number> figure = RUN_ORDERS.get(order);
        Comparator<RunRow> ranking = figure != null
                ? Comparator.comparingDouble(
                        run -> -requireNonNullElse(figure.apply(run), -1).doubleValue())
                : Comparator.<RunRow>comparingInt(run -> -ServiceRow.rank(severities.get(run.run())))
                        .thenComparing(run -> !run.isLive(nowMs))
                        .thenComparing(run -> run.isLive(nowMs) ? 0 : -run.writtenMs());
        List<RunRow> matching = rows.filter(run -> run.matches(filter))
                .sorted(ranking.thenComparing(run -> requireNonNullElse(run.instance(), ""))
                        .thenComparing(RunRow::run))
                .toList();
        return page(
                matching, limit, run -> run.toJson(severities.get(run.run())).put("silent", run.isSilent(nowMs)));
    }

    private static <T> Json page(List<T> items, int limit, Function<T, Object> shown) {
        return new Json()
                .put("total", items.size())
                .put("items", items.stream().limit(limit).map(shown).toList());
    }
}
