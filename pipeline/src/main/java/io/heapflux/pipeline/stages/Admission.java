package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first stage: finds each event's run, and drops repeats and the idle markers that events have overtaken. */
final class Admission {
    private Admission() {}

    static List<Arrival> admit(Batch batch) {
        List<Arrival> arrivals = new ArrayList<>(batch.events().size());
        for (FlatEvent event : batch.events()) {
            RunState run = batch.runs().find(event.run);
            Arrival arrival = event.body == Body.IDLE
                    ? admitMarker(event, run)
                    : admitEvent(event, run != null ? run : batch.runs().create(event.whole()));
            if (arrival != null) {
                batch.runs().markChanged(arrival.run);
                arrivals.add(arrival);
            }
        }
        return arrivals;
    }

    private static @Nullable Arrival admitMarker(FlatEvent marker, @Nullable RunState run) {
        if (run == null || run.sequence.isReported() || run.sequence.last() != marker.sequence) {
            return null;
        }
        run.sequence.markReported();
        return new Arrival(marker, run, 0);
    }

    private static @Nullable Arrival admitEvent(FlatEvent event, RunState run) {
        long lost = run.sequence.admit(event.sequence);
        if (lost == SequenceTracker.DUPLICATE) {
            return null;
        }
        run.movedSinceSweep = true;
        RunStart start = event.body == Body.START ? event.whole().getStart() : null;
        if (start != null) {
            run.identity = run.identity.withStart(start);
        }
        if (event.body == Body.END) {
            run.sequence.markReported();
        }
        return new Arrival(event, run, lost);
    }
}
