package io.heapflux.engine;

import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.space.HugeSpace;
import io.heapflux.engine.space.ThreadLocalHeap;

/** Finds room for an object that does not fit its thread-local heap, by ever stronger collections. Under the lock. */
final class SlowAllocator {
    /** If all of a full semispace survives, the first collection makes no room, and the second promotes it. */
    private static final int YOUNG_ATTEMPTS = 2;

    private final HeapSettings settings;
    private final Spaces spaces;
    private final Collector collector;

    SlowAllocator(HeapSettings settings, Spaces spaces, Collector collector) {
        this.settings = settings;
        this.spaces = spaces;
        this.collector = collector;
    }

    /** Returns the address of zeroed room. */
    int allocate(ThreadLocalHeap tlh, int words) {
        int address = HugeSpace.isHuge(words) ? allocateHuge(tlh, words) : allocateYoung(tlh, words);
        if (address == Address.NULL) {
            throw new HeapExhaustedException(Address.bytes(words), spaces.usedBytes(), settings.maxHeapBytes());
        }
        return address;
    }

    private int allocateYoung(ThreadLocalHeap tlh, int words) {
        int address = tlh.refreshAndAllocate(words);
        for (int attempt = 0;
                address == Address.NULL && attempt < YOUNG_ATTEMPTS && !collector.lastPromotionFailed();
                attempt++) {
            if (collector.isOverLimit(0)) {
                collector.collect(GcType.OLD, GcReason.ALLOCATION_LIMIT);
            } else {
                collector.collect(GcType.YOUNG, GcReason.ALLOCATION_FAILED);
            }
            address = tlh.refreshAndAllocate(words);
        }
        if (address == Address.NULL) {
            collector.collect(GcType.OLD, GcReason.ALLOCATION_FAILED);
            address = tlh.refreshAndAllocate(words);
        }
        if (address == Address.NULL && !collector.lastPromotionFailed()) {
            // The old generation has room again, and what fills the semispace is now of age.
            collector.collect(GcType.YOUNG, GcReason.ALLOCATION_FAILED);
            address = tlh.refreshAndAllocate(words);
        }
        return address;
    }

    private int allocateHuge(ThreadLocalHeap tlh, int words) {
        boolean overLimit = collector.isOverLimit(Address.bytes(words));
        int address = overLimit ? Address.NULL : spaces.huge().allocate(words);
        if (address == Address.NULL) {
            collector.collect(GcType.OLD, overLimit ? GcReason.ALLOCATION_LIMIT : GcReason.ALLOCATION_FAILED);
            address = spaces.huge().allocate(words);
        }
        if (address != Address.NULL) {
            tlh.countDirect(words);
        }
        return address;
    }
}
