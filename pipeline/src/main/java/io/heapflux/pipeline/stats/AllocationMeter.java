package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;
import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.state.AllocationMeterState;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;

/**
 * Measures bytes allocated together with the time that they took, so that one collection after a quiet minute is no
 * spike. Without an allocation counter, the bytes are those freed plus the growth of the heap in use.
 */
final class AllocationMeter {
    private boolean counted;
    private long measuredNs = UNKNOWN;
    private long usedBytes = UNKNOWN;
    private long freedBytes;

    AllocationMeter() {}

    AllocationMeter(AllocationMeterState state) {
        counted = state.getCounted();
        measuredNs = unboxed(state.getMeasuredNs());
        usedBytes = unboxed(state.getUsedBytes());
        freedBytes = state.getFreedBytes();
    }

    /** Makes the next measurement only a starting point, as some bytes since the last one are unknown. */
    void interrupt() {
        measuredNs = UNKNOWN;
    }

    void add(FlatEvent event, Counters sums) {
        if (event.body == Body.ALLOCATION) {
            counted = true;
            measure(event.allocatedBytes, event.endNs, sums);
        } else if (event.body == Body.START && event.sequence == 0) {
            usedBytes = unboxed(requireNonNull(event.whole().getStart()).getUsedBytes());
            // In a log that begins in mid-life, the first counter reaches back to before the start.
            measuredNs = usedBytes == UNKNOWN ? UNKNOWN : event.endNs;
        } else if (!counted && (event.body == Body.COLLECTION || event.freedBytes != UNKNOWN)) {
            derive(event, sums);
        }
    }

    private void derive(FlatEvent event, Counters sums) {
        if (event.freedBytes == UNKNOWN) {
            interrupt();
        } else {
            freedBytes += event.freedBytes;
        }
        if (event.usedAfterBytes != UNKNOWN) {
            measure(usedBytes == UNKNOWN ? UNKNOWN : freedBytes + event.usedAfterBytes - usedBytes, event.endNs, sums);
            usedBytes = event.usedAfterBytes;
            freedBytes = 0;
        }
    }

    private void measure(long bytes, long endNs, Counters sums) {
        if (bytes != UNKNOWN && measuredNs != UNKNOWN && endNs != UNKNOWN) {
            sums.add(Counter.ALLOCATED_BYTES, bytes);
            sums.add(Counter.ALLOCATION_TIME_NS, endNs - measuredNs);
        }
        measuredNs = endNs;
    }

    AllocationMeterState toState() {
        return new AllocationMeterState(counted, boxed(measuredNs), boxed(usedBytes), freedBytes);
    }
}
