package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.wire.FlatEvent;

/** An event seen for the first time, with what the stages before have found out about it. */
final class Arrival {
    final FlatEvent event;
    final RunState run;
    /** As of this event. The run's own may already reflect a later one of the batch. */
    final RunIdentity identity;

    final long lost;
    boolean longGc;

    Arrival(FlatEvent event, RunState run, long lost) {
        this.event = event;
        this.run = run;
        this.identity = run.identity;
        this.lost = lost;
    }
}
