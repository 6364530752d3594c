package io.heapflux.pipeline.stages;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.pipeline.diagnosis.Diagnoses;
import io.heapflux.pipeline.diagnosis.LongGcRule;
import io.heapflux.pipeline.stats.GuardedRun;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.IdleMarker;
import io.heapflux.schemas.state.RetiredRun;
import io.heapflux.schemas.state.RunCheckpoint;
import org.jspecify.annotations.Nullable;

/** What the stages know of one run. Each stage changes only its own part, so batch boundaries cannot show. */
final class RunState {
    final SequenceTracker sequence;
    final LongGcRule longGc;
    final Diagnoses diagnoses;
    final GuardedRun statistics;
    RunIdentity identity;
    boolean ended;
    boolean changedSinceCheckpoint;
    boolean movedSinceSweep;
    long silentSinceMs = UNKNOWN;
    /** Not checkpointed: while the job itself was down or behind, it could not tell whether the run was silent. */
    long watchedSilentMs;

    RunState(StageSettings settings, Event first, @Nullable RetiredRun evicted) {
        identity = new RunIdentity(
                first.getRun(), first.getService(), first.getRuntime(), evicted == null ? null : evicted.getStart());
        sequence = new SequenceTracker(evicted == null ? 0 : evicted.getNextSequence());
        longGc = new LongGcRule(settings, identity);
        diagnoses = new Diagnoses(settings.rulesOf(identity.service()), null);
        statistics = new GuardedRun(settings, evicted == null ? null : evicted.getNextSequence());
    }

    RunState(StageSettings settings, RunCheckpoint state) {
        identity = new RunIdentity(state.getRun(), state.getService(), state.getRuntime(), state.getStart());
        sequence = new SequenceTracker(state.getSequence());
        longGc = new LongGcRule(settings, identity);
        diagnoses = new Diagnoses(settings.rulesOf(identity.service()), state.getDiagnoses());
        statistics = new GuardedRun(settings, state);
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
        statistics.saveTo(state);
        return state;
    }
}
