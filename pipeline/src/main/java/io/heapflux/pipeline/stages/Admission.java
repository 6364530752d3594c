package io.heapflux.pipeline.stages;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.state.RetiredRun;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first stage: finds each event's run, drops repeats and overtaken markers, and retires the runs that are over. */
final class Admission {
    private final RunTable runs;
    private final Results results;
    private final List<Arrival> arrivals;

    private Admission(Batch batch, Results results) {
        this.runs = batch.runs();
        this.results = results;
        this.arrivals = new ArrayList<>(batch.events().size());
    }

    static List<Arrival> admit(Batch batch, Results results) {
        Admission admission = new Admission(batch, results);
        for (int place = 0; place < batch.events().size(); place++) {
            FlatEvent event = batch.events().get(place);
            RunState run = batch.runs().find(event.run);
            if (event.body == Body.IDLE) {
                admission.admitMarker(event, run);
            } else if (run != null) {
                admission.admitEvent(event, run);
            } else {
                admission.admitFirst(event, place);
            }
        }
        return admission.arrivals;
    }

    private void admitMarker(FlatEvent marker, @Nullable RunState run) {
        if (run == null || run.sequence.last() != marker.sequence) {
            return;
        }
        boolean repeat = run.sequence.isReported() && !marker.evict;
        if (repeat && marker.silentMs <= 0) {
            return;
        }
        run.sequence.markReported();
        arrive(marker, run, 0).repeatsMarker = repeat;
        if (marker.evict) {
            results.evictions++;
            runs.retire(run);
        }
    }

    private void admitFirst(FlatEvent event, int place) {
        RetiredRun retired = runs.findRetired(event.run);
        if (retired != null && event.sequence < retired.getNextSequence()) {
            results.duplicates++;
        } else if (retired != null && retired.getEnded()) {
            results.afterEnd().add(place);
        } else {
            admitEvent(event, runs.create(event));
        }
    }

    private void admitEvent(FlatEvent event, RunState run) {
        long lost = run.sequence.admit(event.sequence);
        if (lost == SequenceTracker.DUPLICATE) {
            results.duplicates++;
            return;
        }
        results.lostEvents += Math.max(0, lost);
        run.movedSinceSweep = true;
        run.silentSinceMs = UNKNOWN;
        run.watchedSilentMs = 0;
        RunStart start = event.body == Body.START ? event.whole().getStart() : null;
        if (start != null) {
            run.identity = run.identity.withStart(start);
        }
        results.admitted().add(event);
        arrive(event, run, lost);
        if (event.body == Body.END) {
            run.ended = true;
            run.sequence.markReported();
            // With gaps it stays whole until it is evicted, as their events may still come.
            if (!run.sequence.hasGaps()) {
                runs.retire(run);
            }
        }
    }

    private Arrival arrive(FlatEvent event, RunState run, long lost) {
        runs.markChanged(run);
        Arrival arrival = new Arrival(event, run, lost);
        arrivals.add(arrival);
        return arrival;
    }
}
