package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.RunStatistics;
import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.state.RunCheckpoint;

/** What the stages know of one run. Each stage changes only its own part, so batch boundaries cannot show. */
final class RunState {
    final SequenceTracker sequence;
    final RunStatistics statistics;
    RunIdentity identity;
    boolean changedSinceCheckpoint;
    boolean movedSinceSweep;

    RunState(Event first) {
        identity = new RunIdentity(first.getRun(), first.getService(), first.getRuntime(), null);
        sequence = new SequenceTracker();
        statistics = new RunStatistics();
    }

    RunState(RunCheckpoint state) {
        identity = new RunIdentity(state.getRun(), state.getService(), state.getRuntime(), state.getStart());
        sequence = new SequenceTracker(state.getSequence());
        statistics = new RunStatistics(state);
    }

    Event idleMarker() {
        return RunEvents.idleMarker(identity.run(), identity.service(), identity.runtime(), sequence.last());
    }

    RunCheckpoint toCheckpoint() {
        RunCheckpoint state = new RunCheckpoint();
        state.setRun(identity.run());
        state.setService(identity.service());
        state.setRuntime(identity.runtime());
        state.setStart(identity.start());
        state.setSequence(sequence.toState());
        statistics.saveTo(state);
        return state;
    }
}
