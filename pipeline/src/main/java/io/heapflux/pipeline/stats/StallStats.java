package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.state.DurationsState;
import io.heapflux.schemas.wire.FlatEvent;

/** Stalls, with the waits for relocation kept apart from those for memory or a collection. */
record StallStats(DurationStats waits, DurationStats relocations) {
    StallStats() {
        this(new DurationStats(), new DurationStats());
    }

    StallStats(DurationsState waits, DurationsState relocations) {
        this(new DurationStats(waits), new DurationStats(relocations));
    }

    void add(FlatEvent stall) {
        (stall.stallKind == StallKind.relocation ? relocations : waits).add(stall.durationNs);
    }

    void clear() {
        waits.clear();
        relocations.clear();
    }
}
