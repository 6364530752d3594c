package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.Severity;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One self-contained page with the findings and the charts. */
public final class HtmlReport implements Report {
    static final int MAX_BYTES = 2_900_000;

    private static final int MAX_FINDINGS = 100;
    private static final int MAX_CHARTED_RUNS = 16;
    private static final int MAX_LISTED_RUNS = 1000;
    private static final int MAX_NOTES = 100;
    /** Over all runs, since any of them may turn out to be worth charting. */
    private static final int POINTS_IN_MEMORY = 100_000;

    private static final int MIN_POINTS = 4;

    private final Map<String, RunSummary> summaries = new LinkedHashMap<>();
    private final Map<String, RunCharts> charts = new HashMap<>();
    private final Incidents incidents = new Incidents();
    private int points = Timeline.MAX_POINTS;

    @Override
    public void add(Results results) {
        results.summaries().forEach(summary -> summaries.put(summary.getRun(), summary));
        results.admitted().forEach(event -> chartsOf(event.run).add(event));
        results.windows().forEach(window -> chartsOf(window.getRun()).add(window));
        results.alerts().forEach(alert -> incidents.add(alert, requireNonNullElse(alert.getTimeMs(), 0L)));
        while (points / 2 >= MIN_POINTS && (long) points * charts.size() > POINTS_IN_MEMORY) {
            points /= 2;
            charts.values().forEach(run -> run.shrinkTo(points));
        }
    }

    private RunCharts chartsOf(String run) {
        return charts.computeIfAbsent(run, unused -> new RunCharts(points));
    }

    @Override
    public void write(Input input, OutputStream out) throws IOException {
        List<Finding> findings = findings();
        List<RunRow> runs = ranked(findings);
        byte[] page;
        int divisor = 1;
        do {
            page = ReportPage.around(data(input, findings, runs, divisor));
            divisor *= 2;
        } while (page.length > MAX_BYTES && divisor <= 2 * MAX_LISTED_RUNS);
        out.write(page);
    }

    /** The gravest of each rule and service lead, so that a trouble that keeps returning hides no other. */
    private List<Finding> findings() {
        Set<List<String>> seen = new HashSet<>();
        List<Finding> leading = new ArrayList<>();
        List<Finding> repeats = new ArrayList<>();
        for (Incident incident : incidents.ranked()) {
            List<Finding> list = seen.add(List.of(incident.service(), incident.rule())) ? leading : repeats;
            list.add(new Finding(incident, false));
        }
        leading.addAll(repeats);
        return leading;
    }

    /** The run with the longest pause leads, then those of the findings in their order, then the rest by their pauses. */
    private List<RunRow> ranked(List<Finding> findings) {
        Map<String, RunRow> byPause = new LinkedHashMap<>();
        summaries.values().stream()
                .map(summary -> RunRow.of(summary, 0))
                .sorted(Comparator.comparingDouble(row -> -requireNonNullElse(row.maxMs(), -1.0)))
                .forEach(row -> byPause.put(row.run(), row));
        return Stream.of(
                        byPause.keySet().stream().limit(1),
                        findings.stream()
                                .map(finding -> finding.incident().worst().getRun()),
                        byPause.keySet().stream())
                .flatMap(Function.identity())
                .distinct()
                .map(byPause::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Every list is cut to its limit over the divisor. One run's charts always fit. */
    private Json data(Input input, List<Finding> findings, List<RunRow> runs, int divisor) {
        Map<String, Severity> severities = Finding.severityByRun(findings.stream());
        return new Json()
                .put("lines", input.lines())
                .put("unrecognisedLines", input.unrecognisedLines())
                .put("noteCount", input.notes().size())
                .put("notes", first(input.notes(), MAX_NOTES / divisor, note -> note))
                .put("findingCount", findings.size())
                .put("findings", first(findings, MAX_FINDINGS / divisor, Finding::toJson))
                .put("runCount", runs.size())
                .put("runs", first(runs, MAX_LISTED_RUNS / divisor, row -> row.toJson(severities.get(row.run()))))
                .put(
                        "charted",
                        first(
                                runs,
                                MAX_CHARTED_RUNS / divisor,
                                row -> chartsOf(row.run())
                                        .toJson()
                                        .put("summary", shown(requireNonNull(summaries.get(row.run()))))));
    }

    /** Leaves out the largest of the parts that the page has no use for. */
    private static RunSummary shown(RunSummary summary) {
        RunSummary copy = RunSummary.newBuilder(summary)
                .setSpaces(List.of())
                .setPauseHistogramNs(List.of())
                .build();
        copy.getByKind().forEach(kind -> kind.setDetail(null));
        return copy;
    }

    private static <T> List<Object> first(List<T> items, int limit, Function<T, Object> shown) {
        return items.stream().limit(Math.max(1, limit)).map(shown).toList();
    }
}
