package io.heapflux.cli;

import io.heapflux.cli.io.Streams;
import io.heapflux.pipeline.report.LiveText;
import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.report.TextReport;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shows the job's output: alerts as they come, and under them each heap's latest window. */
final class DemoView {
    /** Without a terminal the table cannot be redrawn in place, so it is printed less often. */
    private static final long REPRINT_NANOS = Duration.ofSeconds(3).toNanos();

    private static final String LINE_UP_AND_CLEAR = "\033[1A\033[2K";
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final String dashboardUrl;
    private final Report summary = new TextReport();
    private final Map<String, RunWindow> latest = new HashMap<>();
    private boolean tableOutdated;
    private int tableLines;
    private long printedNanos = System.nanoTime();
    private int endedRuns;
    private boolean dashboardNamed;

    DemoView(String dashboardUrl) {
        this.dashboardUrl = dashboardUrl;
    }

    void show(List<HeapfluxRecord> records) throws IOException {
        Results results = new Results();
        for (HeapfluxRecord record : records) {
            if (record instanceof RunWindow window) {
                latest.put(window.getRun(), window);
                tableOutdated = true;
            } else if (record instanceof RunSummary run) {
                results.summaries().add(run);
                endedRuns += run.getStatus() == RunStatus.ended ? 1 : 0;
            } else if (record instanceof Alert alert) {
                results.alerts().add(alert);
                eraseTable();
                Streams.printLine(LiveText.line(alert));
            }
        }
        summary.add(results);
        // Any earlier, the page would open on an empty fleet.
        if (!dashboardNamed && !results.summaries().isEmpty()) {
            dashboardNamed = true;
            eraseTable();
            Streams.tell("the dashboard is at " + dashboardUrl);
        }
        if (tableOutdated && (Streams.outIsTerminal() || System.nanoTime() - printedNanos >= REPRINT_NANOS)) {
            printTable();
        }
    }

    private void printTable() throws IOException {
        eraseTable();
        List<String> lines = LiveText.table(latest.values());
        String table = "\n" + String.join("\n", lines);
        // A wrapped line would throw off the count of lines to erase.
        Streams.printLine(Streams.outIsTerminal() ? WRAP_OFF + table + WRAP_ON : table);
        tableLines = Streams.outIsTerminal() ? lines.size() + 1 : 0;
        tableOutdated = false;
        printedNanos = System.nanoTime();
    }

    private void eraseTable() throws IOException {
        if (tableLines > 0) {
            Streams.print(LINE_UP_AND_CLEAR.repeat(tableLines));
            tableLines = 0;
            tableOutdated = true;
        }
    }

    int endedRuns() {
        return endedRuns;
    }

    void printSummary() throws IOException {
        Streams.printLine("");
        OutputStream out = Streams.out();
        summary.write(new Report.Input(0, 0, List.of()), out);
        out.flush();
    }
}
