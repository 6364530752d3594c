package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first stage: finds each event's run, and drops repeats and the idle markers that events have overtaken. */
final class Admission {
    private Admission() {}

    static List<Arrival> admit(Batch batch) {
        List<Arrival> arrivals = new ArrayList<>(batch.events().size());
        for (Event event : batch.events()) {
            RunState run = batch.runs().find(event.getRun());
            Arrival arrival = event.getIdle() != null
                    ? admitMarker(event, run)
                    : admitEvent(event, run != null ? run : batch.runs().create(event));
            if (arrival != null) {
                batch.runs().markChanged(arrival.run);
                arrivals.add(arrival);
            }
        }
        return arrivals;
    }

    private static @Nullable Arrival admitMarker(Event marker, @Nullable RunState run) {
        if (run == null || run.sequence.isReported() || run.sequence.last() != marker.getSequence()) {
            return null;
        }
        run.sequence.markReported();
        return new Arrival(marker, run, 0);
    }

    private static @Nullable Arrival admitEvent(Event event, RunState run) {
        long lost = run.sequence.admit(event.getSequence());
        if (lost == SequenceTracker.DUPLICATE) {
            return null;
        }
        run.movedSinceSweep = true;
        RunStart start = event.getStart();
        if (start != null) {
            run.identity = run.identity.withStart(start);
        }
        if (event.getEnd() != null) {
            run.sequence.markReported();
        }
        return new Arrival(event, run, lost);
    }
}
