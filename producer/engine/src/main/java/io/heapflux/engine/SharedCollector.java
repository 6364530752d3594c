package io.heapflux.engine;

import io.heapflux.engine.gc.GcPhase;
import io.heapflux.engine.gc.Globals;
import io.heapflux.engine.gc.GrowthLimit;
import io.heapflux.engine.gc.PhaseTimer;
import io.heapflux.engine.gc.Roots;
import io.heapflux.engine.gc.SharedPlan;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.space.OldGeneration;
import io.heapflux.engine.space.ThreadLocalHeap;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.stats.AllocationCounters;
import java.util.List;

/** Counts a shared heap's allocation, and runs, measures and reports its collections. Called under its lock. */
final class SharedCollector {
    private final HeapSettings settings;
    private final HeapLock lock;
    private final OldGeneration spaces;
    private final Globals globals;
    private final List<HeapParts> heaps;
    private final Reporter reporter;
    private final GrowthLimit limit;
    private final GrowthLimit nativeLimit = new GrowthLimit(HeapParts.MIN_NATIVE_GROWTH_BYTES, Long.MAX_VALUE);
    private AllocationCounters unreported = ThreadLocalHeap.newCounters();
    private long nextGcId;

    /** Whether the last collection swept only, and left most of the movable space free. */
    private boolean sparse;

    SharedCollector(
            HeapSettings settings,
            HeapLock lock,
            OldGeneration spaces,
            Globals globals,
            List<HeapParts> heaps,
            Reporter reporter) {
        this.settings = settings;
        this.lock = lock;
        this.spaces = spaces;
        this.globals = globals;
        this.heaps = heaps;
        this.reporter = reporter;
        this.limit = new GrowthLimit(HeapParts.MIN_OLD_GROWTH_BYTES, settings.maxHeapBytes());
    }

    /** Returns zeroed room, or the null address. */
    int allocate(int words, boolean mayMove) {
        long searchedBefore = spaces.searchCount();
        int address = spaces.allocate(words, mayMove);
        if (address != Address.NULL) {
            ThreadLocalHeap.countDirect(unreported, words, (int) (spaces.searchCount() - searchedBefore));
        }
        return address;
    }

    Allocation flushAllocation() {
        Allocation allocation = unreported.toRecord();
        unreported = ThreadLocalHeap.newCounters();
        return allocation;
    }

    /** One sensitive heap holds the collection back, since it would be suspended too. */
    void collectIfOverLimit(long moreBytes, ApplicationState state) {
        boolean overLimit = spaces.usedBytes() + moreBytes > limit.softBytes();
        if ((overLimit || globals.nativeBytes() > nativeLimit.softBytes())
                && heaps.stream().noneMatch(heap -> heap.state().holdsBackCollections())) {
            collect(
                    sparse ? GcType.SHARED_PARTIAL : GcType.SHARED,
                    overLimit ? GcReason.SHARED_LIMIT : GcReason.NATIVE_LIMIT,
                    state);
        }
    }

    /** The state is that of the heap whose thread runs the collection. */
    void collect(GcType type, GcReason reason, ApplicationState state) {
        GcCollection collection = type.describe(nextGcId++, reason, state.describe(reason));
        List<HeapParts> locked = List.copyOf(heaps);
        // No heap is stopped until all locks are held, so waiting out one heap's own pause is not part of this one.
        locked.forEach(heap -> heap.lock().acquire());
        PhaseTimer timer;
        try {
            List<HeapParts> open =
                    locked.stream().filter(heap -> heap.lock().isUsable()).toList();
            timer = new PhaseTimer(reporter::nowNs);
            pause(type, open, collection, timer);
            for (HeapParts heap : open) {
                heap.reporter().suspension(reason, heap.state().describe(reason), timer.elapsedNs());
            }
        } finally {
            locked.forEach(heap -> heap.lock().release());
        }
        collection.setBlocking(true);
        collection.setDurationNs(timer.elapsedNs());
        collection.setPauseNs(timer.elapsedNs());
        collection.setPhases(timer.phases());
        reporter.allocation(flushAllocation(), timer.startNs());
        reporter.collection(collection, timer.endNs());
    }

    private void pause(GcType type, List<HeapParts> open, GcCollection collection, PhaseTimer timer) {
        boolean intact = false;
        open.forEach(heap -> heap.world().requestStop());
        try {
            open.forEach(heap -> heap.world().awaitStopped());
            timer.end(GcPhase.SUSPEND_ALL);
            Census before = new Census(spaces.spaces(), spaces.memory(), globals, nativeLimit);
            List<Roots> referents =
                    open.stream().map(heap -> heap.plan().sharedReferents()).toList();
            SharedPlan plan = new SharedPlan(spaces, globals, referents, timer);
            timer.end(GcPhase.INITIALIZE);
            plan.markAndSweep();
            collection.setCollectSetBytes(type == GcType.SHARED ? 0 : plan.compact(type == GcType.SHARED_COMPRESS));
            if (globals.drainFinalizers(HostThread.current()::callBack)) {
                timer.end(GcPhase.FINALIZE_NATIVE);
            }
            limit.reset(spaces.usedBytes());
            nativeLimit.reset(globals.nativeBytes());
            sparse = type == GcType.SHARED
                    && spaces.movable().usedBytes() < spaces.movable().committedBytes() / 2;
            if (settings.verify()) {
                plan.verify();
            }
            before.describeChange(collection);
            timer.end(GcPhase.FINISH);
            intact = true;
        } finally {
            if (!intact) {
                lock.markBroken();
                open.forEach(HeapParts::markBroken);
            }
            open.forEach(heap -> heap.world().resume());
        }
        timer.end(GcPhase.RESUME_ALL);
    }
}
