package io.heapflux.pipeline.stats;

import static io.heapflux.pipeline.stats.Rates.millis;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.state.DurationsState;
import io.heapflux.schemas.stats.SparseHistogram;
import java.util.Arrays;
import java.util.List;

/** The exact count, total and extremes of some durations, and a histogram for their percentiles. */
public final class DurationStats {
    /** Each power of two has this many buckets, so that a bucket's middle is within 1/128 of each of its values. */
    private static final int OCTAVE = Long.SIZE;

    private static final int SIGNIFICANT_BITS = 7;
    private static final int MAX_PENDING = 256;
    private static final short[] NONE = {};

    private final SparseHistogram histogram;
    /** The buckets of durations that are not in the histogram yet. Sorting many in at once spares a search for each. */
    private short[] pending = NONE;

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
        if (pendingCount == MAX_PENDING) {
            settled();
        } else if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, Math.max(MAX_PENDING / 16, 2 * pendingCount));
        }
        int droppedBits = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(ns) - SIGNIFICANT_BITS);
        pending[pendingCount++] = (short) (droppedBits * OCTAVE + (int) (ns >> droppedBits));
    }

    private static long middleOf(int bucket) {
        int droppedBits = bucket / OCTAVE - 1;
        return droppedBits <= 0
                ? bucket
                : ((long) (OCTAVE + bucket % OCTAVE) << droppedBits) | (1L << (droppedBits - 1));
    }

    private SparseHistogram settled() {
        if (pendingCount == 0) {
            return histogram;
        }
        if (histogram.isEmpty()) {
            sortPendingInto(histogram);
        } else {
            SparseHistogram latest = new SparseHistogram();
            sortPendingInto(latest);
            histogram.addAll(latest, 1);
        }
        pendingCount = 0;
        return histogram;
    }

    /** A counting sort, with a bit for each bucket in use. */
    private void sortPendingInto(SparseHistogram empty) {
        int firstOctave = Integer.MAX_VALUE;
        int lastOctave = 0;
        for (int i = 0; i < pendingCount; i++) {
            firstOctave = Math.min(firstOctave, pending[i] / OCTAVE);
            lastOctave = Math.max(lastOctave, pending[i] / OCTAVE);
        }
        long[] used = new long[lastOctave - firstOctave + 1];
        short[] counts = new short[used.length * OCTAVE];
        for (int i = 0; i < pendingCount; i++) {
            int bucket = pending[i] - firstOctave * OCTAVE;
            used[bucket / OCTAVE] |= 1L << (bucket % OCTAVE);
            counts[bucket]++;
        }
        for (int octave = 0; octave < used.length; octave++) {
            for (long bits = used[octave]; bits != 0; bits &= bits - 1) {
                int bucket = octave * OCTAVE + Long.numberOfTrailingZeros(bits);
                empty.add(middleOf(firstOctave * OCTAVE + bucket), counts[bucket]);
            }
        }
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
