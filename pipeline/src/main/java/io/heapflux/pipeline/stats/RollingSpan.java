package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.Rolling;
import io.heapflux.schemas.state.RollingState;
import io.heapflux.schemas.stats.CountRateHistogram;
import io.heapflux.schemas.stats.Windows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums over the latest closed windows. A window is added as it closes and subtracted as it leaves. */
final class RollingSpan {
    private final long spanWindows;
    private final int width;
    private final LongQueue entries = new LongQueue();
    private final Counters sums = new Counters();
    private final CountRateHistogram countRate = new CountRateHistogram();
    private final long[] entry;
    private long windows;
    private long expiredWindows;

    /** Keeps the first {@code width} counters of each window. */
    RollingSpan(long spanWindows, int width) {
        this.spanWindows = spanWindows;
        this.width = width;
        this.entry = new long[width];
    }

    /** Restores a span from the saved one that reaches furthest back with enough counters, so that spans can be changed. */
    static RollingSpan restore(long spanWindows, int width, List<RollingState> saved) {
        RollingState source = saved.get(width > Counter.COUNT_RATE_WIDTH ? 0 : saved.size() - 1);
        LongQueue entries = new LongQueue(source.getEntries());
        RollingSpan span = new RollingSpan(spanWindows, width);
        Counters each = new Counters();
        entries.rewind();
        for (long expired = source.getExpiredWindows(); entries.hasNext(); expired = 0) {
            long count = entries.next() - expired;
            for (int i = 0; i < source.getWidth(); i++) {
                each.values[i] = entries.next();
            }
            span.add(count, each);
        }
        return span;
    }

    RollingSpan emptied() {
        return new RollingSpan(spanWindows, width);
    }

    /** Adds a number of windows that each had these counters. */
    void add(long count, Counters each) {
        long kept = Math.min(count, spanWindows);
        entries.add(kept);
        for (int i = 0; i < width; i++) {
            entries.add(each.values[i]);
        }
        include(kept, each.values);
        while (windows > spanWindows) {
            entries.rewind();
            long remaining = readEntry() - expiredWindows;
            long leaving = Math.min(remaining, windows - spanWindows);
            include(-leaving, entry);
            expiredWindows += leaving;
            if (leaving == remaining) {
                entries.removeRead();
                expiredWindows = 0;
            }
        }
    }

    private long readEntry() {
        long count = entries.next();
        for (int i = 0; i < width; i++) {
            entry[i] = entries.next();
        }
        return count;
    }

    private void include(long count, long[] each) {
        windows += count;
        for (int i = 0; i < width; i++) {
            sums.values[i] += each[i] * count;
        }
        countRate.add(
                count,
                each[Counter.COLLECTIONS.index()],
                each[Counter.BLOCKING_COLLECTIONS.index()],
                each[Counter.INCOMPLETE_WINDOWS.index()] == 0);
    }

    CountRate countRate() {
        return countRate.toRecord(spanWindows * Windows.LENGTH_MS);
    }

    /** Returns the rates of a span that keeps all counters, or null before its first window. */
    @Nullable
    Rolling rates(boolean pausesKnown) {
        if (windows == 0) {
            return null;
        }
        Rolling rolling = new Rolling();
        rolling.setSpanMs(spanWindows * Windows.LENGTH_MS);
        rolling.setCollections(sums.get(Counter.COLLECTIONS));
        rolling.setBlockingCollections(sums.get(Counter.BLOCKING_COLLECTIONS));
        rolling.setBlockingTimeMs(Rates.blockingTimeMs(sums));
        rolling.setSurvival(Rates.survival(sums));
        rolling.setAliveRate(Rates.aliveRate(sums));
        rolling.setAllocationBytesPerSecond(Rates.allocationBytesPerSecond(sums));
        rolling.setPausedShare(pausesKnown ? Rates.pausedShare(sums) : null);
        return rolling;
    }

    RollingState toState() {
        return new RollingState(spanWindows, width, entries.toState(), expiredWindows);
    }
}
