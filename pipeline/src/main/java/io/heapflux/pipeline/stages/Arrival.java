package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.wire.FlatEvent;
import org.jspecify.annotations.Nullable;

/** An admitted event, with the time that it was given and what the stages before have found out about it. */
final class Arrival {
    enum Timing {
        SETTLED,
        /** Its time is a guess, until the run's next event. A long GC's alert does not wait for that. */
        SUSPECT,
        /** A suspect again, now with its time. */
        RELEASED
    }

    final FlatEvent event;
    final RunState run;

    /** As of this event. The run's own may already reflect a later one of the batch. */
    final RunIdentity identity;

    final long lost;

    /** Of the batch's event that brought it about. */
    final int place;

    Timing timing = Timing.SETTLED;

    /** Its stamp was wrong, and it has no time. */
    boolean misdated;

    /** The run's clock was corrected, and the run goes on at this event's time. */
    boolean restarts;

    boolean longGc;

    @Nullable
    Alert longGcAlert;

    /** A marker that only says how long the silence has become. The statistics have already reported it. */
    boolean repeatsMarker;

    /** Of a marker: the run's suspect, which provisional records include. */
    @Nullable
    Arrival suspect;

    Arrival(FlatEvent event, RunState run, long lost, int place) {
        this.event = event;
        this.run = run;
        this.identity = run.identity;
        this.lost = lost;
        this.place = place;
    }
}
