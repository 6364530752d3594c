package io.heapflux.cli.reprocess;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Finds the runs that lie in more than one partition, from the records' keys alone. It holds a limited number of runs.
 * If there are more, each pass over the records covers another range of the keys' hashes.
 */
final class SpanSurvey {
    private final long maxRuns;
    private final Map<Long, Map<Integer, Long>> spanning = new HashMap<>();
    private final Map<Long, Place> inOnePartition = new HashMap<>();
    private long firstHash;
    private long lastHash = Long.MAX_VALUE;

    private record Place(int partition, long offset) {}

    SpanSurvey(long maxRuns) {
        this.maxRuns = maxRuns;
    }

    static long hashOf(byte[] key) {
        return MurmurHash3.hash128x64(key)[0] >>> 1;
    }

    void add(byte[] key, int partition, long offset) {
        long run = hashOf(key);
        Map<Integer, Long> lastOffsets = spanning.get(run);
        if (lastOffsets != null) {
            lastOffsets.put(partition, offset);
        } else if (run >= firstHash && run <= lastHash) {
            Place before = inOnePartition.put(run, new Place(partition, offset));
            if (before != null && before.partition != partition) {
                inOnePartition.remove(run);
                spanning.put(run, new HashMap<>(Map.of(before.partition, before.offset, partition, offset)));
            }
            while (inOnePartition.size() > maxRuns) {
                lastHash = firstHash + (lastHash - firstHash) / 2;
                inOnePartition.keySet().removeIf(hash -> hash > lastHash);
            }
        }
    }

    /** Ends a pass, and returns whether the same records are needed once more. */
    boolean needsAnotherPass() {
        inOnePartition.clear();
        if (lastHash == Long.MAX_VALUE) {
            return false;
        }
        firstHash = lastHash + 1;
        lastHash = Long.MAX_VALUE;
        return true;
    }

    /** Returns, by {@link #hashOf} a run that spans partitions, the offset of its last record in each. */
    Map<Long, Map<Integer, Long>> spanningRuns() {
        return spanning;
    }
}
