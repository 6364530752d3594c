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

/**
 * The first stage: finds each event's run, drops repeats and overtaken markers, gives each event its time, and retires
 * the runs that are over or that do not fit.
 */
final class Admission {
    private final RunTable runs;
    private final Results results;
    private final List<Arrival> arrivals;
    private int place;

    private Admission(Batch batch, Results results) {
        this.runs = batch.runs();
        this.results = results;
        this.arrivals = new ArrayList<>(batch.events().size());
    }

    static List<Arrival> admit(Batch batch, Results results) {
        Admission admission = new Admission(batch, results);
        for (FlatEvent event : batch.events()) {
            try {
                admission.admit(event);
            } catch (RuntimeException e) {
                results.addFailure(admission.place, "the event was set aside", e);
            }
            admission.place++;
        }
        return admission.arrivals;
    }

    private void admit(FlatEvent event) {
        RunState run = runs.find(event.run);
        if (event.body == Body.IDLE) {
            admitMarker(event, run);
        } else if (run != null) {
            admitEvent(event, run);
        } else {
            admitFirst(event);
        }
        if (runs.isOverLimit()) {
            shed();
        }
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
        if (marker.evict) {
            evict(marker, run);
            results.evictions++;
            runs.retire(run);
            return;
        }
        Arrival arrival = add(new Arrival(marker, run, 0, place));
        arrival.repeatsMarker = repeat;
        arrival.suspect = run.held == null ? null : guessed(run.held, run);
    }

    private void evict(FlatEvent marker, RunState run) {
        release(run, UNKNOWN);
        add(new Arrival(marker, run, 0, place));
    }

    /** Nothing is kept of a shed run, as a flood of them would push out what is known of the runs that ended. */
    private void shed() {
        for (RunState run : runs.chooseToShed()) {
            evict(runs.flattener().flattenAdmitted(run.marker(true, null)), run);
            results.shed().add(run.identity.service());
            runs.forget(run);
        }
    }

    private void admitFirst(FlatEvent event) {
        RetiredRun retired = runs.findRetired(event.run);
        if (retired != null && event.sequence < retired.getNextSequence()) {
            results.duplicates++;
        } else if (retired != null && retired.getEnded()) {
            results.refusals().add(new Results.Refusal(place, "the run had already ended"));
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
        results.countLost(Math.max(0, lost));
        run.movedSinceSweep = true;
        run.silentSinceMs = UNKNOWN;
        run.watchedSilentMs = 0;
        runs.weigh(run, event);
        boolean inOrder = lost >= 0 && !run.ended;
        if (inOrder && (event.endNs != UNKNOWN || event.body == Body.END)) {
            release(run, event.endNs);
        }
        RunStart start = event.body == Body.START ? event.whole().getStart() : null;
        if (start != null) {
            run.identity = run.identity.withStart(start);
        }
        if (run.identity.history() && !event.history) {
            run.identity = run.identity.live();
        }
        results.admitted().add(arriveInTime(event, run, lost, inOrder).event);
        if (event.body == Body.END) {
            release(run, UNKNOWN);
            run.ended = true;
            run.sequence.markReported();
            // With gaps it stays whole until it is evicted, as their events may still come.
            if (!run.sequence.hasGaps()) {
                runs.retire(run);
            }
        }
    }

    private Arrival arriveInTime(FlatEvent event, RunState run, long lost, boolean inOrder) {
        if (inOrder && run.clock.isSuspect(event)) {
            run.held = new RunState.Held(event.clone(), lost);
            return add(guessed(run.held, run));
        }
        long timeNs = inOrder ? run.clock.believe(event.endNs) : run.clock.ofOvertaken(event.endNs);
        return add(timed(event, timeNs, run, lost));
    }

    private Arrival guessed(RunState.Held held, RunState run) {
        Arrival arrival = timed(held.event(), run.clock.guess(held.event()), run, held.lost());
        arrival.timing = Arrival.Timing.SUSPECT;
        return arrival;
    }

    private void release(RunState run, long nextStampNs) {
        RunState.Held held = run.held;
        if (held != null) {
            run.held = null;
            RunClock.Verdict verdict = run.clock.judge(held.event(), nextStampNs);
            Arrival arrival = add(timed(held.event(), verdict.timeNs(), run, held.lost()));
            arrival.timing = Arrival.Timing.RELEASED;
            arrival.restarts = verdict.restarts();
        }
    }

    private Arrival timed(FlatEvent event, long timeNs, RunState run, long lost) {
        Arrival arrival = new Arrival(event.endingAt(timeNs), run, lost, place);
        arrival.misdated = timeNs == UNKNOWN && event.endNs != UNKNOWN;
        return arrival;
    }

    private Arrival add(Arrival arrival) {
        runs.markChanged(arrival.run);
        arrivals.add(arrival);
        return arrival;
    }
}
