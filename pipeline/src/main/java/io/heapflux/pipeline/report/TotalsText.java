package io.heapflux.pipeline.report;

import io.heapflux.schemas.events.CollectorTotals;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.RunSummary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures of a run that is known by its runtime's own totals. They are few, so none is rounded. */
final class TotalsText {
    private static final String UNKNOWN = "unknown";

    private TotalsText() {}

    /** Returns the totals of a run that has nothing else, or null. */
    static @Nullable Totals of(RunSummary run) {
        return run.getByKind().isEmpty() ? run.getTotals() : null;
    }

    /** Returns a row for each of many such runs, as in a bug report. */
    static List<String> table(List<RunSummary> runs, int maxRows) {
        Table table = new Table("lrrrll").row("Run", "GCs", "Blocking", "Paused", "GCs per 10 s", "Blocking per 10 s");
        runs.stream()
                .sorted(Comparator.comparingDouble(run -> -Objects.requireNonNullElse(run.getBlockingTimeMs(), 0.0)))
                .limit(maxRows)
                .forEach(run -> {
                    Totals totals = Objects.requireNonNull(run.getTotals());
                    CountRate rate = run.getCountRate();
                    table.row(
                            RunText.name(run.getService(), run.getInstance()),
                            counted(totals.getCollections(), totals.getGcTimeNs()),
                            counted(totals.getBlockingCollections(), totals.getBlockingTimeNs()),
                            time(totals.getPausedNs()),
                            rate == null ? UNKNOWN : Units.histogram(rate.getAll()),
                            rate == null ? UNKNOWN : Units.histogram(rate.getBlocking()));
                });
        return table.lines("  ");
    }

    static List<String> lines(RunSummary run, Totals totals) {
        Table table = new Table("ll");
        table.row("Totals as of", run.getEndMs() == null ? UNKNOWN : Units.moment(run.getEndMs()));
        table.row("Collections", counted(totals.getCollections(), totals.getGcTimeNs()));
        table.row("Blocking", counted(totals.getBlockingCollections(), totals.getBlockingTimeNs()));
        table.row("Paused", time(totals.getPausedNs()));
        table.row("Threads waited", time(totals.getWaitedNs()));
        table.row("Allocated", atLeast(totals.getMinAllocatedBytes()));
        table.row("Freed", atLeast(totals.getMinFreedBytes()));
        table.row("Heap in use", atLeast(totals.getMinUsedBytes()));
        table.row("Heap committed", atLeast(totals.getMinCommittedBytes()));
        CountRate rate = run.getCountRate();
        if (rate != null && !rate.getAll().isEmpty()) {
            table.row("GCs per 10 s", Units.histogram(rate.getAll()) + "  (GCs:windows)");
            table.row("  blocking", Units.histogram(rate.getBlocking()));
        }
        List<String> lines = new ArrayList<>(table.lines("  "));
        if (!totals.getCollectors().isEmpty()) {
            lines.addAll(collectors(totals).lines("  "));
        }
        return lines;
    }

    private static Table collectors(Totals totals) {
        Table table = new Table("lrrrr").row("", "", "", "", "").row("By collector", "GCs", "Time", "Paused", "Max");
        for (CollectorTotals collector : totals.getCollectors()) {
            table.row(
                    "  " + collector.getName(),
                    collector.getCollections(),
                    time(collector.getGcTimeNs()),
                    time(collector.getPausedNs()),
                    time(collector.getMaxPauseNs()));
        }
        return table;
    }

    private static String counted(@Nullable Long count, @Nullable Long ns) {
        return count == null ? UNKNOWN : count + (ns == null ? "" : " for " + time(ns));
    }

    private static String time(@Nullable Long ns) {
        if (ns == null) {
            return UNKNOWN;
        }
        boolean seconds = ns >= 1_000_000_000L;
        return BigDecimal.valueOf(ns, seconds ? 9 : 6).stripTrailingZeros().toPlainString() + (seconds ? " s" : " ms");
    }

    private static String atLeast(@Nullable Long bytes) {
        return bytes == null ? UNKNOWN : "at least " + Units.bytes(bytes);
    }
}
