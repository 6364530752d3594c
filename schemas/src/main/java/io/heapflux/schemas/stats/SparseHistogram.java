package io.heapflux.schemas.stats;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.state.HistogramState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Counts of integer values, kept ascending. It takes 16 bytes for each distinct value and none for the others. */
public final class SparseHistogram {
    private static final long[] NONE = {};

    private long[] values = NONE;
    private long[] counts = NONE;
    private int size;

    public SparseHistogram() {}

    public SparseHistogram(HistogramState state) {
        long value = 0;
        for (int i = 0; i < state.getCounts().size(); i++) {
            value += state.getValueSteps().get(i);
            add(value, state.getCounts().get(i));
        }
    }

    /** Adds to a value's count. A negative count takes away. */
    public void add(long value, long count) {
        int at = Arrays.binarySearch(values, 0, size, value);
        if (at >= 0) {
            counts[at] += count;
            if (counts[at] == 0) {
                shift(at + 1, -1);
            }
        } else if (count != 0) {
            at = -at - 1;
            if (size == values.length) {
                values = Arrays.copyOf(values, size + size / 2 + 4);
                counts = Arrays.copyOf(counts, values.length);
            }
            shift(at, 1);
            values[at] = value;
            counts[at] = count;
        }
    }

    /** Adds the other's counts so many times, which is -1 to take them away. Counts may be negative meanwhile. */
    public void addAll(SparseHistogram other, int times) {
        long[] mergedValues = new long[size + other.size];
        long[] mergedCounts = new long[mergedValues.length];
        int merged = 0;
        for (int mine = 0, theirs = 0; mine < size || theirs < other.size; ) {
            long value = Math.min(
                    mine < size ? values[mine] : Long.MAX_VALUE,
                    theirs < other.size ? other.values[theirs] : Long.MAX_VALUE);
            mergedValues[merged] = value;
            if (mine < size && values[mine] == value) {
                mergedCounts[merged] += counts[mine++];
            }
            if (theirs < other.size && other.values[theirs] == value) {
                mergedCounts[merged] += other.counts[theirs++] * times;
            }
            merged += mergedCounts[merged] == 0 ? 0 : 1;
        }
        values = mergedValues;
        counts = mergedCounts;
        size = merged;
    }

    public void clear() {
        size = 0;
    }

    /** Returns the value that would stand at this place, counted from 1, if all were listed in ascending order. */
    public long valueAtRank(long rank) {
        long seen = 0;
        for (int i = 0; i < size; i++) {
            seen += counts[i];
            if (seen >= rank) {
                return values[i];
            }
        }
        throw new IllegalArgumentException("rank " + rank + " of " + seen);
    }

    public List<Bucket> toBuckets() {
        List<Bucket> buckets = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            Bucket bucket = new Bucket();
            bucket.setValue(values[i]);
            bucket.setCount(counts[i]);
            buckets.add(bucket);
        }
        return buckets;
    }

    /** Returns ART's text form, such as {@code 0:5,2:1}. */
    public String toText() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < size; i++) {
            text.append(i == 0 ? "" : ",").append(values[i]).append(':').append(counts[i]);
        }
        return text.toString();
    }

    public HistogramState toState() {
        List<Long> steps = new ArrayList<>(size);
        List<Long> stepCounts = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            steps.add(values[i] - (i == 0 ? 0 : values[i - 1]));
            stepCounts.add(counts[i]);
        }
        return new HistogramState(steps, stepCounts);
    }

    private void shift(int from, int by) {
        System.arraycopy(values, from, values, from + by, size - from);
        System.arraycopy(counts, from, counts, from + by, size - from);
        size += by;
    }
}
