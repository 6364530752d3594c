package io.heapflux.engine.gc;

import io.heapflux.engine.space.OldGeneration;
import java.util.List;

/** One collection of a shared heap, while every heap that uses it is stopped. */
public final class SharedPlan {
    private final OldGeneration spaces;
    private final Globals globals;
    private final Roots fromHeaps;
    private final PhaseTimer timer;

    public SharedPlan(OldGeneration spaces, Globals globals, List<Roots> heaps, PhaseTimer timer) {
        this.spaces = spaces;
        this.globals = globals;
        this.fromHeaps = replacement -> heaps.forEach(heap -> heap.update(replacement));
        this.timer = timer;
    }

    public void markAndSweep() {
        Marker marker = Marker.ofSharedHeap(spaces.memory());
        globals.roots().forEach(marker::shade);
        timer.end(GcPhase.MARK_ROOTS);
        fromHeaps.forEach(marker::shade);
        timer.end(GcPhase.LOCAL_TO_SHARED);
        marker.drain();
        timer.end(GcPhase.MARK);
        globals.updateWeak(marker::survivor, timer);
        spaces.sweep();
        timer.end(GcPhase.SWEEP);
    }

    /** Follows {@link #markAndSweep}, and returns the bytes moved. */
    public long compact(boolean regionsToo) {
        Roots all = fromHeaps.and(globals.roots()).and(globals.allWeak());
        Compaction compaction = new Compaction(spaces, all, (object, slot, referent) -> {}, timer);
        return compaction.packRuns() + (regionsToo ? compaction.packRegions() : 0);
    }

    public void verify() {
        HeapVerifier.verifyShared(spaces, fromHeaps.and(globals.roots()), globals.allWeak());
    }
}
