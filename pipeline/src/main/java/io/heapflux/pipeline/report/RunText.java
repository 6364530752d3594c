package io.heapflux.pipeline.report;

import static io.heapflux.pipeline.report.Units.bytes;
import static io.heapflux.pipeline.report.Units.millis;
import static io.heapflux.pipeline.report.Units.percent;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.AllocatorStats;
import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.Breakdown;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.GcSpeeds;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.SurvivalRates;
import io.heapflux.schemas.results.Utilisation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's summary as a block of text. */
final class RunText {
    private static final String UNKNOWN = "unknown";
    private static final int MAX_CAUSES = 8;
    private static final int MAX_HISTOGRAM_CHARS = 80;

    private RunText() {}

    static String name(String service, @Nullable String instance) {
        return instance == null ? service : service + " / " + instance;
    }

    static List<String> lines(RunSummary run) {
        List<String> lines = new ArrayList<>();
        lines.add(Units.printable(name(run.getService(), run.getInstance()) + "  (" + runtime(run) + ")"));
        Totals totals = TotalsText.of(run);
        if (totals != null) {
            lines.addAll(TotalsText.lines(run, totals));
            return lines;
        }
        lines.addAll(figures(run).lines("  "));
        if (!run.getByKind().isEmpty()) {
            Table table = new Table("lrrrrrr");
            addBreakdowns(table, "By kind", run.getByKind());
            addBreakdowns(table, "By cause", run.getByCause());
            lines.addAll(table.lines("  "));
        }
        return lines;
    }

    private static String runtime(RunSummary run) {
        return Stream.of(run.getRuntime(), run.getRuntimeVersion(), run.getCollector())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
    }

    private static Table figures(RunSummary run) {
        Table table = new Table("ll");
        table.row("Time", time(run));
        if (run.getCoverage() == Coverage.filtered) {
            table.row("Coverage", "only some GCs were logged: all counts and sums are lower bounds");
        }
        table.row("Collections", collections(run));
        Durations pauses = run.getPauses();
        table.row("Pauses", total(pauses) + share(run.getPausedShare()));
        if (pauses != null && pauses.getCount() > 0) {
            table.row(
                    "",
                    "p50 " + millis(pauses.getP50Ms()) + ", p90 " + millis(pauses.getP90Ms()) + ", p99 "
                            + millis(pauses.getP99Ms()) + ", max " + millis(pauses.getMaxMs()));
        }
        List<Utilisation> utilisation = run.getMinimumMutatorUtilisation();
        if (utilisation != null && !utilisation.isEmpty()) {
            table.row(
                    "Min. utilisation",
                    utilisation.stream()
                            .map(span -> percent(span.getMinimum()) + " of any " + millis((double) span.getSpanMs()))
                            .collect(Collectors.joining(", ")));
        }
        table.row("Stalls", stalls(run.getStalls()));
        Durations relocations = run.getRelocationStalls();
        if (relocations != null && relocations.getCount() > 0) {
            table.row("Relocation stalls", stalls(relocations));
        }
        long longGcs = Objects.requireNonNullElse(run.getLongGcs(), 0L);
        table.row("Long GCs", longGcs > 0 ? longGcs : pauses == null ? UNKNOWN : "none");
        if (run.getLongFullGcs() != null && run.getLongFullGcs() > 0) {
            table.row("Full GCs over 40 ms", run.getLongFullGcs());
        }
        Double allocation = run.getAllocationBytesPerSecond();
        table.row("Allocation", allocation == null ? UNKNOWN : Units.perSecond(allocation));
        table.row("Survival", survival(run));
        table.row("Heap", heap(run));
        addAllocator(table, run.getAllocator());
        addSpeeds(table, run);
        addCountRates(table, run.getCountRate());
        if (run.getLostEvents() > 0) {
            table.row("Lost events", run.getLostEvents() + ", so counts are lower bounds");
        }
        if (run.getLateEvents() > 0) {
            table.row("Late events", run.getLateEvents() + ", counted for the run but in no window");
        }
        return table;
    }

    private static String time(RunSummary run) {
        Long start = run.getStartMs();
        Long end = run.getEndMs();
        return start == null || end == null ? UNKNOWN : millis((double) (end - start)) + " from " + Units.moment(start);
    }

    private static String collections(RunSummary run) {
        Double blockingMs = run.getBlockingTimeMs();
        return (run.getCoverage() == Coverage.filtered ? "at least " : "") + run.getCollections() + ", of which "
                + run.getFullCollections() + " full and " + run.getBlockingCollections() + " blocking"
                + (blockingMs == null || blockingMs == 0 ? "" : " (" + millis(blockingMs) + ")");
    }

    private static String total(@Nullable Durations durations) {
        if (durations == null) {
            return UNKNOWN;
        }
        return durations.getCount() == 0 ? "none" : durations.getCount() + " for " + millis(durations.getTotalMs());
    }

    private static String share(@Nullable Double paused) {
        return paused == null || paused == 0 ? "" : ", " + percent(paused) + " of the time";
    }

    private static String stalls(@Nullable Durations stalls) {
        return stalls == null || stalls.getCount() == 0
                ? total(stalls)
                : total(stalls) + " of thread time, max " + millis(stalls.getMaxMs());
    }

    private static String survival(RunSummary run) {
        boolean ofUsed = run.getSurvival().getOfUsed() != null;
        SurvivalRates rates =
                ofUsed ? run.getSurvival().getOfUsed() : run.getSurvival().getOfCommitted();
        return rates == null
                ? UNKNOWN
                : (run.getSurvival().getEstimated() ? "about " : "") + percent(rates.getSurvival())
                        + (ofUsed ? " of young bytes: " : " of committed young bytes: ") + percent(rates.getCopied())
                        + " copied, "
                        + percent(rates.getPromoted()) + " promoted";
    }

    private static String heap(RunSummary run) {
        if (run.getHeapUsedBytes() == null) {
            return UNKNOWN;
        }
        return bytes(run.getHeapUsedBytes())
                + (run.getHeapCommittedBytes() == null ? "" : " of " + bytes(run.getHeapCommittedBytes()))
                + " in use after the last GC"
                + (run.getAliveRate() == null ? "" : "; " + percent(run.getAliveRate()) + " alive after major GCs");
    }

    private static void addAllocator(Table table, @Nullable AllocatorStats allocator) {
        AllocatorTotals totals = allocator == null ? null : allocator.getTotals();
        if (totals != null && totals.getTotalBytes() > 0) {
            table.row(
                    "Old space",
                    bytes(totals.getUsedBytes()) + " used of " + bytes(totals.getTotalBytes()) + ": "
                            + percent(totals.getFragmentation()) + " fragmented, " + percent(totals.getMetadataShare())
                            + " metadata, " + totals.getLargeObjects() + " large objects");
        }
    }

    private static void addSpeeds(Table table, RunSummary run) {
        for (Breakdown kind : run.getByKind()) {
            GcSpeeds speeds = kind.getDetail() == null ? null : kind.getDetail().getSpeeds();
            if (speeds != null) {
                StringJoiner parts = new StringJoiner(", ");
                addSpeed(parts, "mark ", speeds.getMarkBytesPerMs());
                addSpeed(parts, "sweep ", speeds.getSweepBytesPerMs());
                addSpeed(parts, "evacuate ", speeds.getEvacuateBytesPerMs());
                addSpeed(parts, "update ", speeds.getUpdateReferenceBytesPerMs());
                table.row("Speed, " + kind.getName(), parts);
            }
        }
    }

    private static void addSpeed(StringJoiner parts, String name, @Nullable Double bytesPerMs) {
        if (bytesPerMs != null) {
            parts.add(name + Units.perSecond(bytesPerMs * 1000));
        }
    }

    private static void addCountRates(Table table, @Nullable CountRate rate) {
        if (rate != null && !rate.getAll().isEmpty()) {
            table.row("GCs per 10 s", shortened(Units.histogram(rate.getAll())) + "  (GCs:windows)");
            table.row("  blocking", shortened(Units.histogram(rate.getBlocking())));
        }
    }

    /** Keeps both ends, which are the calmest windows and the worst. */
    private static String shortened(String histogram) {
        if (histogram.length() <= MAX_HISTOGRAM_CHARS) {
            return histogram;
        }
        int half = MAX_HISTOGRAM_CHARS / 2;
        return histogram.substring(0, histogram.lastIndexOf(',', half) + 1) + "..."
                + histogram.substring(histogram.indexOf(',', histogram.length() - half));
    }

    private static void addBreakdowns(Table table, String title, List<Breakdown> breakdowns) {
        table.row("", "", "", "", "", "", "");
        table.row(title, "GCs", "Pauses", "Total", "p50", "p99", "Max");
        Durations unknown = new Durations();
        breakdowns.stream()
                .sorted(Comparator.comparingDouble((Breakdown part) ->
                        -Objects.requireNonNullElse(part.getPauses(), unknown).getTotalMs()))
                .limit(MAX_CAUSES)
                .forEach(part -> {
                    Durations pauses = Objects.requireNonNullElse(part.getPauses(), unknown);
                    table.row(
                            "  " + part.getName(),
                            part.getCollections(),
                            part.getPauses() == null ? Units.UNKNOWN : pauses.getCount(),
                            millis(pauses.getCount() == 0 ? null : pauses.getTotalMs()),
                            millis(pauses.getP50Ms()),
                            millis(pauses.getP99Ms()),
                            millis(pauses.getMaxMs()));
                });
        if (breakdowns.size() > MAX_CAUSES) {
            table.row("  and " + (breakdowns.size() - MAX_CAUSES) + " more", "", "", "", "", "", "");
        }
    }
}
