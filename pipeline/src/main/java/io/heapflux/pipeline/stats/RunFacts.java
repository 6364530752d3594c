package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;

/** What both windows and summaries say of a run that is not a sum: what its source reports, and its latest heap. */
final class RunFacts {
    boolean pausesKnown = true;
    boolean stallsKnown = true;
    long heapUsedBytes = UNKNOWN;
    long heapCommittedBytes = UNKNOWN;

    RunFacts() {}

    RunFacts(RunCheckpoint state) {
        pausesKnown = !state.getPausesUnreported();
        stallsKnown = !state.getStallsUnreported();
        heapUsedBytes = unboxed(state.getHeapUsedBytes());
        heapCommittedBytes = unboxed(state.getHeapCommittedBytes());
    }

    /** Comes before the event closes any window, since the windows of an unreported pause had it too. */
    void noteCoverage(FlatEvent event) {
        if (event.body == Body.COLLECTION) {
            pausesKnown &= !event.pausesUnreported;
            stallsKnown &= !event.stallsUnreported;
        }
    }

    void noteHeap(FlatEvent event) {
        if (event.usedAfterBytes != UNKNOWN) {
            heapUsedBytes = event.usedAfterBytes;
            heapCommittedBytes = event.committedAfterBytes;
        }
    }

    void saveTo(RunCheckpoint state) {
        state.setPausesUnreported(!pausesKnown);
        state.setStallsUnreported(!stallsKnown);
        state.setHeapUsedBytes(boxed(heapUsedBytes));
        state.setHeapCommittedBytes(boxed(heapCommittedBytes));
    }
}
