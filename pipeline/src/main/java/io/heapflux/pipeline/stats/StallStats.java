package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.state.DurationsState;

/** Stalls, with the waits for relocation kept apart from those for memory or a collection. */
record StallStats(DurationStats waits, DurationStats relocations) {
    StallStats() {
        this(new DurationStats(), new DurationStats());
    }

    StallStats(DurationsState waits, DurationsState relocations) {
        this(new DurationStats(waits), new DurationStats(relocations));
    }

    void add(Stall stall) {
        (stall.getKind() == StallKind.relocation ? relocations : waits).add(stall.getDurationNs());
    }

    void clear() {
        waits.clear();
        relocations.clear();
    }
}
