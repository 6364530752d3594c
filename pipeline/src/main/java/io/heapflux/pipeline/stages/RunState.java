package io.heapflux.pipeline.stages;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.pipeline.diagnosis.Diagnoses;
import io.heapflux.pipeline.diagnosis.LongGcRule;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.RunStatistics;
import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.IdleMarker;
import io.heapflux.schemas.state.HeldEvent;
import io.heapflux.schemas.state.RetiredRun;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the stages know of one run. Each stage changes only its own part, so batch boundaries cannot show. */
final class RunState {
    /** An event that waits for the next one to confirm its time. */
    record Held(FlatEvent event, long lost) {}

    final SequenceTracker sequence;
    final RunClock clock;
    final Footprint footprint;
    final LongGcRule longGc;
    final Diagnoses diagnoses;
    private final StageSettings settings;

    /** Null once the run is set aside. */
    @Nullable
    RunStatistics statistics;

    @Nullable
    Held held;

    RunIdentity identity;
    boolean ended;
    boolean changedSinceCheckpoint;
    boolean movedSinceSweep;
    long silentSinceMs = UNKNOWN;
    /** Not checkpointed: while the job itself was down or behind, it could not tell whether the run was silent. */
    long watchedSilentMs;

    RunState(StageSettings settings, FlatEvent flat, @Nullable RetiredRun evicted, long order) {
        Event first = flat.whole();
        this.settings = settings;
        clock = new RunClock();
        footprint = new Footprint(order);
        identity = new RunIdentity(
                first.getRun(),
                first.getService(),
                first.getRuntime(),
                evicted == null ? null : evicted.getStart(),
                flat.history);
        sequence = new SequenceTracker(evicted == null ? 0 : evicted.getNextSequence());
        longGc = new LongGcRule(settings, identity);
        diagnoses = new Diagnoses(settings.rulesOf(identity.service()), null);
        statistics = new RunStatistics(settings, evicted == null ? null : evicted.getNextSequence());
    }

    RunState(StageSettings settings, RunCheckpoint state, Function<Event, FlatEvent> flatten) {
        identity = new RunIdentity(
                state.getRun(), state.getService(), state.getRuntime(), state.getStart(), state.getHistory());
        this.settings = settings;
        clock = new RunClock(state);
        footprint = new Footprint(state);
        sequence = new SequenceTracker(state.getSequence());
        longGc = new LongGcRule(settings, identity);
        diagnoses = new Diagnoses(settings.rulesOf(identity.service()), state.getDiagnoses());
        statistics = state.getSetAside() ? null : new RunStatistics(settings, state);
        HeldEvent saved = state.getHeld();
        if (saved != null) {
            held = new Held(flatten.apply(saved.getEvent()), saved.getLost());
        }
        ended = state.getEnded();
        silentSinceMs = unboxed(state.getSilentSinceMs());
    }

    Event marker(boolean evict, @Nullable Long silentMs) {
        Event marker = RunEvents.idleMarker(identity.run(), identity.service(), identity.runtime(), sequence.last());
        marker.setIdle(new IdleMarker(evict, silentMs));
        return marker;
    }

    RunCheckpoint toCheckpoint() {
        RunCheckpoint state = new RunCheckpoint();
        state.setRun(identity.run());
        state.setService(identity.service());
        state.setRuntime(identity.runtime());
        state.setStart(identity.start());
        state.setSequence(sequence.toState());
        state.setSilentSinceMs(boxed(silentSinceMs));
        state.setDiagnoses(diagnoses.toState());
        state.setClock(clock.toState());
        state.setFootprint(footprint.toState());
        state.setHistory(identity.history());
        state.setHeld(held == null ? null : new HeldEvent(held.event.whole(), held.lost, longGc.isLong(held.event)));
        state.setSetAside(statistics == null);
        (statistics == null ? new RunStatistics(settings, (Long) null) : statistics).saveTo(state);
        state.setEnded(ended);
        return state;
    }
}
