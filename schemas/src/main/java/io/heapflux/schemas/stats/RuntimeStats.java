package io.heapflux.schemas.stats;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.state.RuntimeStatsState;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds a run's events into ART's eight runtime stats, and decides when its windows close. Not thread-safe. */
public final class RuntimeStats {
    /** Stands for null in the fields below, so that folding boxes nothing. */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private static final long NS_PER_MS = 1_000_000;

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
    }

    /** Folds the next event of a source that delivers all of them in order, as a heap does to itself. */
    public void accept(Event event) {
        Long endNs = event.getEndNs();
        if (endNs != null) {
            advanceTo(endNs, false, (first, count, complete) -> {});
        }
        add(event, false);
    }

    /** Notes that events were lost, so that the open window stays out of the histograms. */
    public void markLoss() {
        openComplete = false;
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
        observer.closed(openWindow, count, openComplete);
        openWindow += count;
        openCollections = 0;
        openBlockingCollections = 0;
    }

    /** Counts an event without moving time. A late one counts for the run, but in no window. */
    public void add(Event event, boolean late) {
        GcCollection gc = event.getCollection();
        if (gc != null) {
            int blocking = gc.getBlocking() ? 1 : 0;
            collections++;
            blockingCollections += blocking;
            gcTimeNs = sum(gcTimeNs, gc.getDurationNs());
            blockingTimeNs = gc.getBlocking() ? sum(blockingTimeNs, gc.getDurationNs()) : blockingTimeNs;
            freedBytes = sum(freedBytes, gc.getFreedBytes());
            if (!late) {
                openCollections++;
                openBlockingCollections += blocking;
                noteUsed(gc.getHeap());
            }
        }
        Pause pause = event.getPause();
        if (pause != null) {
            freedBytes = pause.getFreedBytes() == null ? freedBytes : sum(freedBytes, pause.getFreedBytes());
            noteUsed(late ? null : pause.getHeap());
        }
        Allocation allocation = event.getAllocation();
        if (allocation != null) {
            countedBytes = Math.max(countedBytes, 0) + allocation.getAllocatedBytes();
        }
    }

    private void noteUsed(@Nullable Usage heap) {
        Long used = heap == null ? null : heap.getUsedAfterBytes();
        if (used != null) {
            usedBytes = used;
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
        long allocatedBytes = countedBytes != UNKNOWN ? countedBytes : sum(freedBytes, boxed(usedBytes));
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
                countRate.toState());
    }

    private static void put(Map<String, String> stats, String name, long value, long unit) {
        if (value != UNKNOWN) {
            stats.put(name, Long.toString(value / unit));
        }
    }

    private static long sum(long total, @Nullable Long more) {
        return total == UNKNOWN || more == null ? UNKNOWN : total + more;
    }

    private static long unboxed(@Nullable Long value) {
        return value == null ? UNKNOWN : value;
    }

    private static @Nullable Long boxed(long value) {
        return value == UNKNOWN ? null : value;
    }
}
