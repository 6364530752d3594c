package io.heapflux.pipeline.report;

import io.heapflux.pipeline.stats.AllocationTally;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.results.AllocationStats;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import org.jspecify.annotations.Nullable;

/** OpenJ9's allocation statistics: at each collection, what was allocated since the one before. */
final class OpenJ9Layout implements RuntimeReport.Layout {
    private static final int LINE_WIDTH = 43;

    private final AllocationTally sinceLastGc = new AllocationTally(null);

    @Override
    public String onEvent(FlatEvent event) {
        if (event.body == Body.ALLOCATION) {
            sinceLastGc.add(event);
        }
        AllocationStats stats = event.body == Body.COLLECTION ? sinceLastGc.toRecord() : null;
        if (stats == null) {
            return "";
        }
        sinceLastGc.clear();
        Allocation counters = stats.getCounters();
        return "---------- Allocation Statistics ----------\n"
                + line("TLH Refresh Count Total:", stats.getTlhRefreshCount())
                + line("TLH Refresh Count Fresh:", counters.getTlhFreshCount())
                + line("TLH Refresh Count Reused:", counters.getTlhReusedCount())
                + line("TLH Refresh Bytes Total:", stats.getTlhAllocatedBytes())
                + line("TLH Refresh Bytes Fresh:", counters.getTlhFreshBytes())
                + line("TLH Discarded Bytes:", counters.getTlhDiscardedBytes())
                + line("TLH Refresh Bytes Reused:", counters.getTlhReusedBytes())
                + line("TLH Requested Bytes:", counters.getTlhRequestedBytes())
                + line("TLH Max Abandoned List Length:", counters.getTlhMaxAbandonedListLength())
                + line("Normal Allocated Count:", counters.getDirectCount())
                + line("Normal Allocated Bytes:", counters.getDirectBytes());
    }

    /** An unknown counter has no line, as in an OpenJ9 built without thread-local heaps. */
    private static String line(String label, @Nullable Long value) {
        if (value == null) {
            return "";
        }
        String digits = value.toString();
        return label + " ".repeat(Math.max(1, LINE_WIDTH - label.length() - digits.length())) + digits + "\n";
    }

    @Override
    public String atEnd(RunSummary run) {
        return "";
    }

    @Override
    public @Nullable String missing(RunSummary run) {
        return run.getAllocation() == null ? "allocation counters, and so no allocation statistics" : null;
    }
}
