package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.results.AllocationStats;
import io.heapflux.schemas.stats.AllocationCounters;
import io.heapflux.schemas.wire.FlatEvent;
import org.jspecify.annotations.Nullable;

/** Merged allocation events. Until the first one there are no counters, rather than counters at zero. */
public final class AllocationTally {
    private @Nullable AllocationCounters counters;

    public AllocationTally(@Nullable Allocation state) {
        counters = state == null ? null : new AllocationCounters(state);
    }

    public void add(FlatEvent allocation) {
        if (counters == null) {
            counters = new AllocationCounters();
        }
        counters.addAll(allocation);
    }

    public void clear() {
        counters = null;
    }

    public @Nullable AllocationStats toRecord() {
        return counters == null ? null : counters.toStats();
    }

    @Nullable
    Allocation toState() {
        return counters == null ? null : counters.toRecord();
    }
}
