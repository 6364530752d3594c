package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.state.AllocationMeterState;
import org.jspecify.annotations.Nullable;

/**
 * Measures bytes allocated together with the time that they took, so that one collection after a quiet minute is no
 * spike. Without an allocation counter, the bytes are those freed plus the growth of the heap in use.
 */
final class AllocationMeter {
    private boolean counted;
    private @Nullable Long measuredNs;
    private @Nullable Long usedBytes;
    private long freedBytes;

    AllocationMeter() {}

    AllocationMeter(AllocationMeterState state) {
        counted = state.getCounted();
        measuredNs = state.getMeasuredNs();
        usedBytes = state.getUsedBytes();
        freedBytes = state.getFreedBytes();
    }

    /** Makes the next measurement only a starting point, as some bytes since the last one are unknown. */
    void interrupt() {
        measuredNs = null;
    }

    void add(Event event, Counters sums) {
        RunStart start = event.getStart();
        if (start != null && event.getSequence() == 0) {
            measuredNs = event.getEndNs();
            usedBytes = start.getUsedBytes();
        }
        Allocation allocation = event.getAllocation();
        if (allocation != null) {
            counted = true;
            measure(allocation.getAllocatedBytes(), event.getEndNs(), sums);
        }
        if (counted) {
            return;
        }
        GcCollection gc = event.getCollection();
        if (gc != null) {
            if (gc.getFreedBytes() == null) {
                interrupt();
            }
            derive(gc.getFreedBytes(), gc.getHeap(), event.getEndNs(), sums);
        }
        Pause pause = event.getPause();
        if (pause != null && pause.getFreedBytes() != null) {
            derive(pause.getFreedBytes(), pause.getHeap(), event.getEndNs(), sums);
        }
    }

    private void derive(@Nullable Long freed, @Nullable Usage heap, @Nullable Long endNs, Counters sums) {
        freedBytes += freed == null ? 0 : freed;
        Long usedAfter = heap == null ? null : heap.getUsedAfterBytes();
        if (usedAfter != null) {
            if (usedBytes == null) {
                measuredNs = endNs;
            } else {
                measure(freedBytes + usedAfter - usedBytes, endNs, sums);
            }
            usedBytes = usedAfter;
            freedBytes = 0;
        }
    }

    private void measure(long bytes, @Nullable Long endNs, Counters sums) {
        if (measuredNs != null && endNs != null) {
            sums.add(Counter.ALLOCATED_BYTES, bytes);
            sums.add(Counter.ALLOCATION_TIME_NS, endNs - measuredNs);
        }
        measuredNs = endNs;
    }

    AllocationMeterState toState() {
        return new AllocationMeterState(counted, measuredNs, usedBytes, freedBytes);
    }
}
