package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.wire.FlatEvent;
import org.jspecify.annotations.Nullable;

/** An event seen for the first time, with what the stages before have found out about it. */
final class Arrival {
    final FlatEvent event;
    final RunState run;
    /** As of this event. The run's own may already reflect a later one of the batch. */
    final RunIdentity identity;

    final long lost;
    boolean longGc;

    @Nullable
    Alert longGcAlert;

    /** A marker that only says how long the silence has become. The statistics have already reported it. */
    boolean repeatsMarker;

    Arrival(FlatEvent event, RunState run, long lost) {
        this.event = event;
        this.run = run;
        this.identity = run.identity;
        this.lost = lost;
    }
}
