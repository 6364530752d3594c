package io.heapflux.schemas.stats;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.state.HistogramState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Counts of integer values, kept ascending. It takes 16 bytes for each distinct value and none for the others. */
public final class SparseHistogram {
    private static final long[] NONE = {};

    /** Each value, and then its count. */
    private long[] pairs = NONE;

    private int end;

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
        int at = placeOf(value);
        if (at < end && pairs[at] == value) {
            pairs[at + 1] += count;
            if (pairs[at + 1] == 0) {
                shift(at + 2, -2);
            }
        } else if (count != 0) {
            if (end == pairs.length) {
                pairs = Arrays.copyOf(pairs, end + end / 4 * 2 + 8);
            }
            shift(at, 2);
            pairs[at] = value;
            pairs[at + 1] = count;
        }
    }

    private int placeOf(long value) {
        if (end == 0 || value > pairs[end - 2]) {
            return end;
        }
        int low = 0;
        for (int high = end / 2 - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pairs[2 * middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }

    /** Adds the other's counts so many times, which is -1 to take them away. Counts may be negative meanwhile. */
    public void addAll(SparseHistogram other, int times) {
        long[] merged = new long[end + other.end];
        int at = 0;
        for (int mine = 0, theirs = 0; mine < end || theirs < other.end; ) {
            long value = Math.min(
                    mine < end ? pairs[mine] : Long.MAX_VALUE,
                    theirs < other.end ? other.pairs[theirs] : Long.MAX_VALUE);
            long count = 0;
            if (mine < end && pairs[mine] == value) {
                count += pairs[mine + 1];
                mine += 2;
            }
            if (theirs < other.end && other.pairs[theirs] == value) {
                count += other.pairs[theirs + 1] * times;
                theirs += 2;
            }
            if (count != 0) {
                merged[at++] = value;
                merged[at++] = count;
            }
        }
        pairs = merged;
        end = at;
    }

    public boolean isEmpty() {
        return end == 0;
    }

    public void clear() {
        end = 0;
    }

    /** Returns the value that would stand at this place, counted from 1, if all were listed in ascending order. */
    public long valueAtRank(long rank) {
        long seen = 0;
        for (int at = 0; at < end; at += 2) {
            seen += pairs[at + 1];
            if (seen >= rank) {
                return pairs[at];
            }
        }
        throw new IllegalArgumentException("rank " + rank + " of " + seen);
    }

    public List<Bucket> toBuckets() {
        List<Bucket> buckets = new ArrayList<>(end / 2);
        for (int at = 0; at < end; at += 2) {
            Bucket bucket = new Bucket();
            bucket.setValue(pairs[at]);
            bucket.setCount(pairs[at + 1]);
            buckets.add(bucket);
        }
        return buckets;
    }

    /** Returns ART's text form, such as {@code 0:5,2:1}. */
    public String toText() {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < end; at += 2) {
            text.append(at == 0 ? "" : ",").append(pairs[at]).append(':').append(pairs[at + 1]);
        }
        return text.toString();
    }

    public HistogramState toState() {
        List<Long> steps = new ArrayList<>(end / 2);
        List<Long> counts = new ArrayList<>(end / 2);
        for (int at = 0; at < end; at += 2) {
            steps.add(pairs[at] - (at == 0 ? 0 : pairs[at - 2]));
            counts.add(pairs[at + 1]);
        }
        return new HistogramState(steps, counts);
    }

    private void shift(int from, int by) {
        if (from < end) {
            System.arraycopy(pairs, from, pairs, from + by, end - from);
        }
        end += by;
    }
}
