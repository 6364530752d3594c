package io.heapflux.schemas.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.sum;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.state.RuntimeStatsState;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds a run's events into ART's eight runtime stats, and decides when its windows close. Not thread-safe. */
public final class RuntimeStats {
    private static final long NS_PER_MS = 1_000_000;

    private static final long LONG_GAP_WINDOWS = 360;

    private final CountRateHistogram countRate;
    private long collections;
    private long blockingCollections;
    private long gcTimeNs;
    private long blockingTimeNs;
    private long freedBytes;
    private long countedBytes = UNKNOWN;
    private long usedBytes = UNKNOWN;
    private long openWindow = UNKNOWN;
    private long openCollections;
    private long openBlockingCollections;
    private boolean openComplete = true;
    private long gapStart;
    private long gapEnd;

    public RuntimeStats() {
        countRate = new CountRateHistogram();
    }

    public RuntimeStats(RuntimeStatsState state) {
        countRate = new CountRateHistogram(state.getCountRate());
        collections = state.getCollections();
        blockingCollections = state.getBlockingCollections();
        gcTimeNs = unboxed(state.getGcTimeNs());
        blockingTimeNs = unboxed(state.getBlockingTimeNs());
        freedBytes = unboxed(state.getFreedBytes());
        countedBytes = unboxed(state.getCountedBytes());
        usedBytes = unboxed(state.getUsedBytes());
        openWindow = unboxed(state.getOpenWindow());
        openCollections = state.getOpenCollections();
        openBlockingCollections = state.getOpenBlockingCollections();
        openComplete = state.getOpenComplete();
        gapStart = state.getGapStart();
        gapEnd = state.getGapEnd();
    }

    /** Returns the stats that a runtime's own totals give. Its sizes are too coarse to stand among them. */
    public static RuntimeStats of(Totals totals) {
        RuntimeStats stats = new RuntimeStats();
        stats.collections = totals.getCollections();
        stats.blockingCollections = unboxed(totals.getBlockingCollections());
        stats.gcTimeNs = unboxed(totals.getGcTimeNs());
        stats.blockingTimeNs = unboxed(totals.getBlockingTimeNs());
        stats.freedBytes = UNKNOWN;
        if (totals.getCountRate() != null && totals.getBlockingCountRate() != null) {
            stats.openWindow = 0;
            stats.countRate.addAll(totals.getCountRate(), totals.getBlockingCountRate());
        }
        return stats;
    }

    /** Folds the next event of a source that delivers all of them in order, as a heap does to itself. */
    public void accept(FlatEvent event) {
        if (event.endNs != UNKNOWN) {
            advanceTo(event.endNs, false, (first, count, complete) -> {});
        }
        add(event, false);
    }

    /** Notes that events were lost, so that the open window stays out of the histograms. */
    public void markLoss() {
        openComplete = false;
    }

    public boolean isInOpenWindow(long timeNs) {
        return Windows.indexOf(timeNs) == openWindow;
    }

    /** Closes the windows that end at or before this time. Lost events may have ended in any up to the new one. */
    public void advanceTo(long timeNs, boolean afterLoss, Windows.Observer observer) {
        long window = Windows.indexOf(timeNs);
        if (openWindow == UNKNOWN) {
            openWindow = window;
        }
        openComplete &= !afterLoss;
        if (window > openWindow) {
            close(1, observer);
            openComplete = !afterLoss;
            if (window > openWindow) {
                close(window - openWindow, observer);
            }
        }
    }

    private void close(long count, Windows.Observer observer) {
        countRate.add(count, openCollections, openBlockingCollections, openComplete);
        if (count > Math.min(LONG_GAP_WINDOWS, Math.max(1, gapEnd - gapStart)) && openComplete) {
            gapStart = openWindow;
            gapEnd = openWindow + count;
        }
        observer.closed(openWindow, count, openComplete);
        openWindow += count;
        openCollections = 0;
        openBlockingCollections = 0;
    }

    /**
     * Opens the window of a corrected clock, without closing any. Returns how many empty windows it took back because
     * they were only the clock's jump ahead.
     */
    public long restartAt(long timeNs) {
        openWindow = Windows.indexOf(timeNs);
        openCollections = 0;
        openBlockingCollections = 0;
        openComplete = true;
        long takenBack = Math.max(0, gapEnd - Math.max(gapStart, openWindow));
        countRate.add(-takenBack, 0, 0, true);
        gapEnd -= takenBack;
        return takenBack;
    }

    /** Counts an event without moving time. A late one counts for the run, but in no window. */
    public void add(FlatEvent event, boolean late) {
        switch (event.body) {
            case COLLECTION -> addCollection(event, late);
            case PAUSE -> freedBytes = sum(freedBytes, event.freedBytes == UNKNOWN ? 0 : event.freedBytes);
            case ALLOCATION -> countedBytes = Math.max(countedBytes, 0) + event.allocatedBytes;
            default -> {}
        }
        if (!late && event.usedAfterBytes != UNKNOWN) {
            usedBytes = event.usedAfterBytes;
        }
    }

    private void addCollection(FlatEvent gc, boolean late) {
        collections++;
        openCollections += late ? 0 : 1;
        gcTimeNs = sum(gcTimeNs, gc.durationNs);
        freedBytes = sum(freedBytes, gc.freedBytes);
        if (gc.blocking) {
            blockingCollections++;
            openBlockingCollections += late ? 0 : 1;
            blockingTimeNs = sum(blockingTimeNs, gc.durationNs);
        }
    }

    /** Returns whether the open window is not known to have lost events. */
    public boolean isOpenWindowComplete() {
        return openComplete;
    }

    /** Returns the cumulative histograms, or null for a run without time. */
    public @Nullable CountRate countRate() {
        return openWindow == UNKNOWN ? null : countRate.toRecord(null);
    }

    /** Returns the stats under ART's names, in ART's order. An unknown one is absent. */
    public Map<String, String> toMap() {
        Map<String, String> stats = new LinkedHashMap<>();
        long allocatedBytes = countedBytes != UNKNOWN ? countedBytes : sum(freedBytes, usedBytes);
        put(stats, "art.gc.gc-count", collections, 1);
        put(stats, "art.gc.gc-time", gcTimeNs, NS_PER_MS);
        put(stats, "art.gc.bytes-allocated", allocatedBytes, 1);
        put(stats, "art.gc.bytes-freed", freedBytes, 1);
        put(stats, "art.gc.blocking-gc-count", blockingCollections, 1);
        put(stats, "art.gc.blocking-gc-time", blockingTimeNs, NS_PER_MS);
        if (openWindow != UNKNOWN) {
            stats.put("art.gc.gc-count-rate-histogram", countRate.allText());
            stats.put("art.gc.blocking-gc-count-rate-histogram", countRate.blockingText());
        }
        return stats;
    }

    public RuntimeStatsState toState() {
        return new RuntimeStatsState(
                collections,
                blockingCollections,
                boxed(gcTimeNs),
                boxed(blockingTimeNs),
                boxed(freedBytes),
                boxed(countedBytes),
                boxed(usedBytes),
                boxed(openWindow),
                openCollections,
                openBlockingCollections,
                openComplete,
                countRate.toState(),
                gapStart,
                gapEnd);
    }

    private static void put(Map<String, String> stats, String name, long value, long unit) {
        if (value != UNKNOWN) {
            stats.put(name, Long.toString(value / unit));
        }
    }
}
