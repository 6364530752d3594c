package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import io.heapflux.schemas.wire.KeptEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both windows and summaries say of a run that is not a sum: what its source reports, and its latest heap. */
final class RunFacts {
    boolean pausesKnown = true;
    boolean stallsKnown = true;
    long heapUsedBytes = UNKNOWN;
    long heapCommittedBytes = UNKNOWN;

    @Nullable
    AllocatorTotals allocator;

    @Nullable
    Totals totals;

    private final KeptEvent latestCollection;
    private final KeptEvent latestSnapshot;

    RunFacts() {
        latestCollection = new KeptEvent(null);
        latestSnapshot = new KeptEvent(null);
    }

    RunFacts(RunCheckpoint state) {
        pausesKnown = !state.getPausesUnreported();
        stallsKnown = !state.getStallsUnreported();
        heapUsedBytes = unboxed(state.getHeapUsedBytes());
        heapCommittedBytes = unboxed(state.getHeapCommittedBytes());
        totals = state.getTotals();
        latestCollection = new KeptEvent(state.getLatestCollection());
        latestSnapshot = new KeptEvent(state.getLatestSnapshot());
        AllocatorSnapshot snapshot = snapshot();
        allocator = snapshot == null ? null : AllocatorFigures.totals(snapshot);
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
        if (event.body == Body.COLLECTION) {
            latestCollection.keep(event);
        } else if (event.allocator != null) {
            latestSnapshot.keep(event);
            allocator = AllocatorFigures.totals(event.allocator);
        } else if (event.body == Body.TOTALS) {
            totals = event.whole().getTotals();
        }
    }

    private @Nullable AllocatorSnapshot snapshot() {
        Event event = latestSnapshot.get();
        return event == null ? null : event.getAllocator();
    }

    void describeHeap(RunSummary summary) {
        Event event = latestCollection.get();
        GcCollection gc = event == null ? null : event.getCollection();
        AllocatorSnapshot snapshot = snapshot();
        summary.setHeapUsedBytes(boxed(heapUsedBytes));
        summary.setHeapCommittedBytes(boxed(heapCommittedBytes));
        summary.setSpaces(gc == null ? List.of() : gc.getSpaces());
        summary.setNativeMemory(gc == null ? null : gc.getNativeMemory());
        summary.setAllocator(snapshot == null ? null : AllocatorFigures.stats(snapshot));
    }

    void saveTo(RunCheckpoint state) {
        state.setPausesUnreported(!pausesKnown);
        state.setStallsUnreported(!stallsKnown);
        state.setHeapUsedBytes(boxed(heapUsedBytes));
        state.setHeapCommittedBytes(boxed(heapCommittedBytes));
        state.setTotals(totals);
        state.setLatestCollection(latestCollection.get());
        state.setLatestSnapshot(latestSnapshot.get());
    }
}
