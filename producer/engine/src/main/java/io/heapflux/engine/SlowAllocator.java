package io.heapflux.engine;

import io.heapflux.engine.gc.ConcurrentMarking;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.space.HugeSpace;
import io.heapflux.engine.space.OldGeneration;
import io.heapflux.engine.space.ThreadLocalHeap;
import io.heapflux.schemas.events.StallKind;
import java.util.List;

/** Finds room for an object outside its thread-local heap, by ever stronger collections. Under the heap's lock. */
final class SlowAllocator {
    /** If all of a full semispace survives, the first collection makes no room, and the second promotes it. */
    private static final int YOUNG_ATTEMPTS = 2;

    private static final List<GcType> LAST_RESORTS = List.of(GcType.OLD, GcType.COMPRESS);

    private final HeapParts heap;
    private final Collector collector;
    private final Triggers triggers;

    SlowAllocator(HeapParts heap, Collector collector, Triggers triggers) {
        this.heap = heap;
        this.collector = collector;
        this.triggers = triggers;
    }

    /** Returns the address of zeroed room. */
    int allocate(ThreadLocalHeap tlh, int words, boolean mayMove) {
        boolean young = mayMove && !HugeSpace.isHuge(words);
        if (!young) {
            triggers.onGrowth(Address.bytes(words));
        }
        int address = attempt(tlh, words, young);
        for (int count = 0; young && count < YOUNG_ATTEMPTS && youngCollectionMayHelp(address); count++) {
            triggers.onSemispaceFull();
            address = attempt(tlh, words, young);
        }
        if (address == Address.NULL && collector.marking() != null) {
            collector.awaitCycle(StallKind.allocation, GcReason.ALLOCATION_FAILED);
            address = attempt(tlh, words, young);
        }
        for (int step = 0; address == Address.NULL && step < LAST_RESORTS.size(); step++) {
            collector.collect(LAST_RESORTS.get(step), GcReason.ALLOCATION_FAILED);
            address = attempt(tlh, words, young);
            if (young && youngCollectionMayHelp(address)) {
                // The old generation has room again, and what fills the semispace is now of age.
                collector.collect(GcType.YOUNG, GcReason.ALLOCATION_FAILED);
                address = attempt(tlh, words, young);
            }
        }
        if (address == Address.NULL) {
            throw new HeapExhaustedException(
                    Address.bytes(words), heap.usedBytes(), heap.settings().maxHeapBytes());
        }
        return address;
    }

    private boolean youngCollectionMayHelp(int address) {
        return address == Address.NULL && !collector.lastPromotionFailed();
    }

    private int attempt(ThreadLocalHeap tlh, int words, boolean young) {
        return young ? tlh.refreshAndAllocate(words) : allocateOld(tlh, words);
    }

    private int allocateOld(ThreadLocalHeap tlh, int words) {
        OldGeneration old = heap.spaces().old();
        long searchedBefore = old.searchCount();
        int address = old.allocate(words, false);
        if (address == Address.NULL) {
            return address;
        }
        tlh.countDirect(words, (int) (old.searchCount() - searchedBefore));
        ConcurrentMarking marking = collector.marking();
        if (marking != null) {
            marking.suspend();
            try {
                old.memory().mark(address);
            } finally {
                marking.resume();
            }
        }
        return address;
    }
}
