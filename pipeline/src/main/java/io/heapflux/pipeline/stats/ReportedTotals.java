package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.stats.RuntimeStats;
import org.jspecify.annotations.Nullable;

/** Puts a runtime's own totals into a summary. They are never added to counted events, which they include. */
final class ReportedTotals {
    private static final long NS_PER_MS = 1_000_000;

    private ReportedTotals() {}

    static void describe(Totals totals, RunSummary summary) {
        summary.setTotals(totals);
        if (summary.getCollections() > 0) {
            return;
        }
        RuntimeStats stats = RuntimeStats.of(totals);
        summary.setRuntimeStats(stats.toMap());
        summary.setCountRate(stats.countRate());
        summary.setCollections(totals.getCollections());
        summary.setBlockingCollections(totals.getBlockingCollections());
        summary.setGcTimeMs(millis(totals.getGcTimeNs()));
        summary.setBlockingTimeMs(millis(totals.getBlockingTimeNs()));
        if (totals.getTakenNs() != null) {
            summary.setEndMs(totals.getTakenNs() / NS_PER_MS);
        }
        summary.setFullCollections(null);
        summary.setLongGcs(null);
        summary.setLongFullGcs(null);
        summary.setPauses(null);
        summary.setPausedShare(null);
        summary.setStalls(null);
        summary.setRelocationStalls(null);
    }

    private static @Nullable Double millis(@Nullable Long ns) {
        return ns == null ? null : Rates.millis(ns);
    }
}
