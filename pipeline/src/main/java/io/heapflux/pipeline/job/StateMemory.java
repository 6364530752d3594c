package io.heapflux.pipeline.job;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Divides a worker's memory for one flow's state among the partitions that its lanes have. Lanes share it. */
final class StateMemory {
    /** A checkpoint of more, about 100,000 runs, would not fit in a transaction. */
    private static final long MAX_PER_PARTITION = 1400L << 20;

    /** For the clients' buffers and the code. */
    private static final long RESERVED_BYTES = 32L << 20;

    private static final long LEAST_BYTES = 16L << 20;

    private final long bytes;
    private final Map<Lane, Integer> partitionsByLane = new ConcurrentHashMap<>();

    StateMemory(long bytes) {
        this.bytes = bytes;
    }

    /** The estimate of a run is above what it takes, which leaves room for the services and the young generation. */
    static StateMemory ofHeap(long heapBytes, Flow flow) {
        long bytes = flow.equals(Flow.RUNS) ? heapBytes / 5 * 4 - RESERVED_BYTES : heapBytes / 8;
        return new StateMemory(Math.max(LEAST_BYTES, bytes));
    }

    /** Notes how many partitions a lane has now, and returns the limit for each. */
    long limitFor(Lane lane, int partitions) {
        partitionsByLane.put(lane, partitions);
        int all = 0;
        for (int each : partitionsByLane.values()) {
            all += each;
        }
        return Math.min(MAX_PER_PARTITION, bytes / Math.max(1, all));
    }

    void release(Lane lane) {
        partitionsByLane.remove(lane);
    }
}
