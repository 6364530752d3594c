package io.heapflux.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A summary to read at a glance: a block for each of a few runs or a line for each of many, and the worst alerts. */
public final class TextReport implements Report {
    static final String LONG_GC = "long-gc";

    private static final int MAX_BLOCKS = 5;
    private static final int MAX_ROWS = 30;
    private static final int MAX_ALERTS = 5;
    private static final Comparator<Alert> BY_DURATION = Comparator.comparingDouble(
                    (Alert alert) -> Objects.requireNonNullElse(alert.getDurationMs(), 0.0))
            .thenComparing(Alert::getId);

    private final Map<String, RunSummary> runs = new LinkedHashMap<>();
    private final PriorityQueue<Alert> worstAlerts = new PriorityQueue<>(BY_DURATION);
    private final Backtest backtest = new Backtest();
    private long alerts;

    @Override
    public void add(Results results) {
        results.summaries().forEach(summary -> runs.put(summary.getRun(), summary));
        backtest.add(results);
        for (Alert alert : results.alerts()) {
            if (!alert.getRule().equals(LONG_GC)) {
                continue;
            }
            alerts++;
            worstAlerts.add(alert);
            if (worstAlerts.size() > MAX_ALERTS) {
                worstAlerts.remove();
            }
        }
    }

    @Override
    public void write(Input input, OutputStream out) throws IOException {
        List<List<String>> blocks = new ArrayList<>();
        if (runs.size() <= MAX_BLOCKS) {
            runs.values().forEach(run -> blocks.add(RunText.lines(run)));
        } else {
            List<RunSummary> counted = new ArrayList<>();
            List<RunSummary> dumps = new ArrayList<>();
            runs.values().forEach(run -> (TotalsText.of(run) == null ? counted : dumps).add(run));
            if (!counted.isEmpty()) {
                blocks.add(titled(counted.size(), "runs, longest pause first", runTable(counted)));
            }
            if (!dumps.isEmpty()) {
                blocks.add(titled(dumps.size(), "dumps, most blocking time first", TotalsText.table(dumps, MAX_ROWS)));
            }
        }
        if (alerts > 0) {
            blocks.add(alertLines());
        }
        List<Incident> incidents = backtest.ranked();
        blocks.add(FindingsText.lines(incidents, this::place));
        blocks.add(runs.isEmpty() ? List.of() : List.of(FindingsText.pages(backtest)));
        blocks.removeIf(List::isEmpty);
        if (!input.notes().isEmpty()) {
            blocks.add(input.notes().stream()
                    .map(note -> "Note: " + Units.printable(note))
                    .toList());
        }
        List<String> texts =
                blocks.stream().map(block -> String.join("\n", block) + "\n").toList();
        out.write(String.join("\n", texts).getBytes(UTF_8));
    }

    private static List<String> titled(int count, String title, List<String> table) {
        List<String> lines = new ArrayList<>(List.of(count + " " + title));
        lines.addAll(table);
        if (count > MAX_ROWS) {
            lines.add("  and " + (count - MAX_ROWS) + " more, which --format json has too");
        }
        return lines;
    }

    private static List<String> runTable(List<RunSummary> runs) {
        Table table = new Table("llrrrrrrrr")
                .row("Run", "Start", "GCs", "Full", "Blocking", "Long", "Paused", "p99", "Max", "Lost");
        runs.stream()
                .sorted(Comparator.comparingDouble(
                        run -> -Objects.requireNonNullElse(pauses(run).getMaxMs(), 0.0)))
                .limit(MAX_ROWS)
                .forEach(run -> table.row(
                        RunText.name(run.getService(), run.getInstance()),
                        Units.moment(run.getStartMs()),
                        count(run, run.getCollections()),
                        count(run, run.getFullCollections()),
                        count(run, run.getBlockingCollections()),
                        count(run, run.getLongGcs()),
                        Units.percent(run.getPausedShare()),
                        Units.millis(pauses(run).getP99Ms()),
                        Units.millis(pauses(run).getMaxMs()),
                        run.getLostEvents()));
        List<String> lines = new ArrayList<>(table.lines("  "));
        if (runs.stream().anyMatch(run -> run.getCoverage() == Coverage.filtered)) {
            lines.add("  + marks lower bounds: only some GCs of that run were logged");
        }
        return lines;
    }

    private static String count(RunSummary run, @Nullable Long count) {
        return count == null ? Units.UNKNOWN : count + (run.getCoverage() == Coverage.filtered ? "+" : "");
    }

    private static Durations pauses(RunSummary run) {
        return Objects.requireNonNullElseGet(run.getPauses(), Durations::new);
    }

    private List<String> alertLines() {
        List<String> lines = new ArrayList<>();
        lines.add(alerts > MAX_ALERTS ? "The " + MAX_ALERTS + " longest of " + alerts + " long GCs" : "Long GCs");
        Table table = new Table("lll");
        worstAlerts.stream()
                .sorted(BY_DURATION.reversed())
                .forEach(alert -> table.row(Units.moment(alert.getTimeMs()), place(alert), alert.getMessage()));
        lines.addAll(table.lines("  "));
        return lines;
    }

    /** Several logs can have one file name, so among several runs the name is added where the file does not show it. */
    private String place(Alert alert) {
        String name = RunText.name(alert.getService(), alert.getInstance());
        Origin origin = alert.getOrigin();
        if (origin == null) {
            return name;
        }
        String line = origin.getLine() == null ? origin.getFile() : origin.getFile() + ":" + origin.getLine();
        return runs.size() == 1 || line.startsWith(name + ".") ? line : name + " (" + line + ")";
    }
}
