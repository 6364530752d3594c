package io.heapflux.engine.space;

import io.heapflux.schemas.events.Allocation;

/** OMR's allocation counters, for one thread or merged for a heap. */
public final class AllocationCounters {
    long freshCount;
    long reusedCount;
    long freshBytes;
    long usedBytes;
    long reusedBytes;
    long requestedBytes;
    long discardedBytes;
    long maxAbandonedListLength;
    long directCount;
    long directBytes;
    long passedOverBytes;

    public void add(AllocationCounters other) {
        freshCount += other.freshCount;
        reusedCount += other.reusedCount;
        freshBytes += other.freshBytes;
        usedBytes += other.usedBytes;
        reusedBytes += other.reusedBytes;
        requestedBytes += other.requestedBytes;
        discardedBytes += other.discardedBytes;
        maxAbandonedListLength = Math.max(maxAbandonedListLength, other.maxAbandonedListLength);
        directCount += other.directCount;
        directBytes += other.directBytes;
        passedOverBytes += other.passedOverBytes;
    }

    /** Counters of things that the engine does not have, such as arraylets and free lists, stay null. */
    public Allocation toAllocation() {
        Allocation allocation = new Allocation();
        allocation.setAllocatedBytes(freshBytes - discardedBytes + directBytes);
        allocation.setTlhFreshCount(freshCount);
        allocation.setTlhReusedCount(reusedCount);
        allocation.setTlhFreshBytes(freshBytes);
        allocation.setTlhUsedBytes(usedBytes);
        allocation.setTlhReusedBytes(reusedBytes);
        allocation.setTlhRequestedBytes(requestedBytes);
        allocation.setTlhDiscardedBytes(discardedBytes);
        allocation.setTlhMaxAbandonedListLength(maxAbandonedListLength);
        allocation.setDirectCount(directCount);
        allocation.setDirectBytes(directBytes);
        allocation.setDiscardedBytes(passedOverBytes);
        return allocation;
    }
}
