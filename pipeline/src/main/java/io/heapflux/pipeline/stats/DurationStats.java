package io.heapflux.pipeline.stats;

import static io.heapflux.pipeline.stats.Rates.millis;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.state.DurationsState;
import io.heapflux.schemas.stats.SparseHistogram;
import java.util.List;

/** The exact count, total and extremes of some durations, and a histogram for their percentiles. */
public final class DurationStats {
    /** A bucket then spans at most 1/64 of its values, and its middle is within 1/128 of each. */
    private static final int SIGNIFICANT_BITS = 7;

    private static final int MAX_PENDING = 32;

    private final SparseHistogram histogram;
    /** Rounded durations that are not in the histogram yet. Adding several at a time finds it in the processor's cache. */
    private long[] pending = {};

    private int pendingCount;
    private long count;
    private long totalNs;
    private long minNs;
    private long maxNs;

    public DurationStats() {
        histogram = new SparseHistogram();
    }

    DurationStats(DurationsState state) {
        histogram = new SparseHistogram(state.getHistogram());
        include(state.getCount(), state.getTotalNs(), state.getMinNs(), state.getMaxNs());
    }

    public void add(long ns) {
        include(1, ns, ns, ns);
        int droppedBits = Long.SIZE - Long.numberOfLeadingZeros(ns) - SIGNIFICANT_BITS;
        if (pendingCount == pending.length) {
            settled();
            pending = pending.length == 0 ? new long[MAX_PENDING] : pending;
        }
        pending[pendingCount++] =
                droppedBits <= 0 ? ns : (ns >> droppedBits << droppedBits) | (1L << (droppedBits - 1));
    }

    private SparseHistogram settled() {
        for (int i = 0; i < pendingCount; i++) {
            histogram.add(pending[i], 1);
        }
        pendingCount = 0;
        return histogram;
    }

    void addAll(DurationStats other) {
        if (other.count > 0) {
            include(other.count, other.totalNs, other.minNs, other.maxNs);
            histogram.addAll(other.settled(), 1);
        }
    }

    /** Takes away an earlier state of the same durations. The extremes stay, and are right again once it is added back. */
    void removeAll(DurationStats earlier) {
        count -= earlier.count;
        totalNs -= earlier.totalNs;
        settled().addAll(earlier.settled(), -1);
    }

    private void include(long moreCount, long moreNs, long min, long max) {
        minNs = count == 0 ? min : Math.min(minNs, min);
        maxNs = count == 0 ? max : Math.max(maxNs, max);
        count += moreCount;
        totalNs += moreNs;
    }

    void clear() {
        count = 0;
        totalNs = 0;
        minNs = 0;
        maxNs = 0;
        pendingCount = 0;
        histogram.clear();
    }

    public Durations toRecord() {
        Durations durations = new Durations();
        durations.setCount(count);
        durations.setTotalMs(millis(totalNs));
        if (count > 0) {
            durations.setMinMs(millis(minNs));
            durations.setMaxMs(millis(maxNs));
            durations.setMeanMs(millis(totalNs) / count);
            durations.setP50Ms(percentileMs(500));
            durations.setP90Ms(percentileMs(900));
            durations.setP99Ms(percentileMs(990));
            durations.setP999Ms(percentileMs(999));
        }
        return durations;
    }

    private double percentileMs(long perMille) {
        long rank = (count * perMille + 999) / 1000;
        if (rank == count || rank == 1) {
            return millis(rank == count ? maxNs : minNs);
        }
        return millis(Math.max(minNs, Math.min(maxNs, settled().valueAtRank(rank))));
    }

    List<Bucket> toBuckets() {
        return settled().toBuckets();
    }

    DurationsState toState() {
        return new DurationsState(count, totalNs, minNs, maxNs, settled().toState());
    }
}
