package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.state.RunCheckpoint;
import org.jspecify.annotations.Nullable;

/** What both windows and summaries say of a run that is not a sum: what its source reports, and its latest heap. */
final class RunFacts {
    boolean pausesKnown = true;
    boolean stallsKnown = true;

    @Nullable
    Long heapUsedBytes;

    @Nullable
    Long heapCommittedBytes;

    RunFacts() {}

    RunFacts(RunCheckpoint state) {
        pausesKnown = !state.getPausesUnreported();
        stallsKnown = !state.getStallsUnreported();
        heapUsedBytes = state.getHeapUsedBytes();
        heapCommittedBytes = state.getHeapCommittedBytes();
    }

    /** Comes before the event closes any window, since the windows of an unreported pause had it too. */
    void noteCoverage(GcCollection gc) {
        pausesKnown &= !gc.getPausesUnreported();
        stallsKnown &= !gc.getStallsUnreported();
    }

    void noteHeap(Event event) {
        GcCollection gc = event.getCollection();
        Pause pause = event.getPause();
        Usage heap = gc != null ? gc.getHeap() : pause != null ? pause.getHeap() : null;
        if (heap != null && heap.getUsedAfterBytes() != null) {
            heapUsedBytes = heap.getUsedAfterBytes();
            heapCommittedBytes = heap.getCommittedAfterBytes();
        }
    }

    void saveTo(RunCheckpoint state) {
        state.setPausesUnreported(!pausesKnown);
        state.setStallsUnreported(!stallsKnown);
        state.setHeapUsedBytes(heapUsedBytes);
        state.setHeapCommittedBytes(heapCommittedBytes);
    }
}
