package io.heapflux.engine;

import io.heapflux.schemas.events.StallKind;

/**
 * Decides when a heap is collected, and how. Called under the heap's lock.
 *
 * <p>A concurrent cycle ends at a tick, or in place of the next young collection, whose work it does too.
 */
final class Triggers {
    private static final long COMPACTION_GROWTH_BYTES = 2 << 20;
    private static final long COMPACTION_COMMITTED_BYTES = 30 << 20;
    private static final double COMPACTION_OCCUPANCY = 0.75;

    private final HeapParts heap;
    private final Collector collector;

    Triggers(HeapParts heap, Collector collector) {
        this.heap = heap;
        this.collector = collector;
    }

    void onSemispaceFull() {
        boolean finished = collector.markerHasHadTime() && collector.finishCycleIfMarked();
        if (!finished && !waitIfOutrun(0)) {
            collector.collect(GcType.YOUNG, GcReason.ALLOCATION_FAILED);
            startIfOverLimit(0, GcReason.ALLOCATION_LIMIT);
        }
    }

    /** The old generation is about to take so many bytes directly, or native bindings have grown. */
    void onGrowth(long oldBytes) {
        waitIfOutrun(oldBytes);
        startIfOverLimit(oldBytes, GcReason.ALLOCATION_LIMIT);
    }

    void onLessSensitive() {
        startIfOverLimit(0, GcReason.EXIT_SENSITIVE);
    }

    /** Ark's rule: a long pause goes unseen now, so compact if there is enough to gain. */
    void onBackground() {
        long committedBytes = heap.spaces().committedBytes();
        if (!heap.state().holdsBackCollections()
                && collector.bytesSinceLastCollection() >= COMPACTION_GROWTH_BYTES
                && committedBytes >= COMPACTION_COMMITTED_BYTES
                && heap.usedBytes() <= COMPACTION_OCCUPANCY * committedBytes) {
            collector.collect(GcType.COMPRESS, GcReason.SWITCH_BACKGROUND);
        }
    }

    void onTick() {
        if (collector.marking() != null) {
            collector.finishCycleIfMarked();
        } else if (heap.state().idle && !heap.state().holdsBackCollections()) {
            useIdleTime();
        }
    }

    private void useIdleTime() {
        if (heap.spaces().old().usedBytes() > heap.oldLimit().idleBytes()) {
            collector.startCycle(GcReason.IDLE);
        } else if (heap.globals().nativeBytes() > heap.nativeLimit().idleBytes()) {
            collector.startCycle(GcReason.IDLE_NATIVE);
        } else if (collector.bytesSinceLastCollection() > heap.spaces().young().capacityBytes() / 2) {
            collector.collect(GcType.YOUNG, GcReason.IDLE);
        }
    }

    private void startIfOverLimit(long moreOldBytes, GcReason reason) {
        if (heap.state().holdsBackCollections()) {
            return;
        }
        if (heap.spaces().old().usedBytes() + moreOldBytes > heap.oldLimit().softBytes()) {
            collector.startCycle(reason);
        } else if (heap.globals().nativeBytes() > heap.nativeLimit().softBytes()) {
            collector.startCycle(GcReason.NATIVE_LIMIT);
        }
    }

    private boolean waitIfOutrun(long moreOldBytes) {
        if (collector.marking() == null || heap.state().holdsBackCollections()) {
            return false;
        }
        boolean old =
                heap.spaces().old().usedBytes() + moreOldBytes > heap.oldLimit().hardBytes();
        if (!old && heap.globals().nativeBytes() <= heap.nativeLimit().hardBytes()) {
            return false;
        }
        collector.awaitCycle(StallKind.allocation, old ? GcReason.ALLOCATION_LIMIT : GcReason.NATIVE_LIMIT);
        return true;
    }
}
