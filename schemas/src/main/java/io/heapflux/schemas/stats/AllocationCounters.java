package io.heapflux.schemas.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.results.AllocationStats;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.Arrays;

/**
 * OMR's allocation counters, and how they merge: the two maxima take the larger, and all others add. A counter that
 * either side lacks is unknown afterwards. A heap merges its threads with this, and the pipeline its events.
 */
public final class AllocationCounters {
    /** In the record, the optional counters follow {@code allocatedBytes}. */
    private static final int FIRST_FIELD = 1;

    private final long[] values = new long[AllocationCounter.COUNT];
    private long allocatedBytes;

    /** Starts with every counter at zero. */
    public AllocationCounters() {}

    public AllocationCounters(Allocation record) {
        allocatedBytes = record.getAllocatedBytes();
        Arrays.setAll(values, i -> unboxed((Long) record.get(FIRST_FIELD + i)));
    }

    /** Returns the counter, or {@link FlatEvent#UNKNOWN}. */
    public long get(AllocationCounter counter) {
        return values[counter.index];
    }

    /** Merges one value: it is added, or for a maximum compared. {@link FlatEvent#UNKNOWN} makes the counter unknown. */
    public void add(AllocationCounter counter, long value) {
        merge(counter.index, value);
    }

    /** Adds to the total, which a source states itself since it may lack the parts. */
    public void addAllocatedBytes(long bytes) {
        allocatedBytes += bytes;
    }

    public void addAll(AllocationCounters other) {
        merge(other.allocatedBytes, other.values);
    }

    public void addAll(FlatEvent allocation) {
        merge(allocation.allocatedBytes, allocation.allocationCounters);
    }

    private void merge(long bytes, long[] counters) {
        allocatedBytes += bytes;
        for (int i = 0; i < values.length; i++) {
            merge(i, counters[i]);
        }
    }

    private void merge(int index, long value) {
        boolean maximum = index == AllocationCounter.TLH_MAX_ABANDONED_LIST_LENGTH.index
                || index == AllocationCounter.MAX_SEARCH_COUNT.index;
        long sum = FlatEvent.sum(values[index], value);
        values[index] = maximum && sum != UNKNOWN ? Math.max(values[index], value) : sum;
    }

    /** Returns fresh and reused refreshes together, or {@link FlatEvent#UNKNOWN}. */
    public long tlhRefreshCount() {
        return FlatEvent.sum(get(AllocationCounter.TLH_FRESH_COUNT), get(AllocationCounter.TLH_REUSED_COUNT));
    }

    /** Returns fresh less discarded TLH bytes, or {@link FlatEvent#UNKNOWN}. */
    public long tlhAllocatedBytes() {
        long discarded = get(AllocationCounter.TLH_DISCARDED_BYTES);
        return discarded == UNKNOWN
                ? get(AllocationCounter.TLH_USED_BYTES)
                : FlatEvent.sum(get(AllocationCounter.TLH_FRESH_BYTES), -discarded);
    }

    public void clear() {
        allocatedBytes = 0;
        Arrays.fill(values, 0);
    }

    public AllocationStats toStats() {
        return new AllocationStats(toRecord(), boxed(tlhRefreshCount()), boxed(tlhAllocatedBytes()));
    }

    public Allocation toRecord() {
        Allocation record = new Allocation();
        record.setAllocatedBytes(allocatedBytes);
        for (int i = 0; i < values.length; i++) {
            record.put(FIRST_FIELD + i, boxed(values[i]));
        }
        return record;
    }
}
