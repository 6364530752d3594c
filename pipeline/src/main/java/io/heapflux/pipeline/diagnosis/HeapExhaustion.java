package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import org.jspecify.annotations.Nullable;

/** Collections of the whole heap, which the application has to wait for, free little of a heap that cannot grow. */
final class HeapExhaustion extends Diagnosis {
    /** With the usual third of it young, a heap is out of old space at two thirds. */
    static final double FULL = 0.6;

    private static final double GROWTH = 1.02;
    /** Where nothing tells the limit, the share of the time between two collections that shows a heap to be at it. */
    private static final double BUSY = 0.5;

    private int streak;
    private long firstMs;
    private long lastMs;
    private long lastSizeBytes;

    HeapExhaustion() {
        super(Rule.HEAP_EXHAUSTION);
    }

    @Override
    void see(Moment now) {
        if (now.isCollectionInOrder() && isForcedOnWholeHeap(now.event)) {
            judge(now, now.event);
        }
        if (isCalm(now, Threshold.EXHAUSTION_CLEAR)) {
            resolve(now, "No collection of a full heap has been in vain for " + calmFor(now));
        }
    }

    private static boolean isForcedOnWholeHeap(FlatEvent gc) {
        boolean whole = switch (gc.kind) {
            case full, old, degenerated, concurrent, shared -> true;
            case young, mixed, other -> false;
        };
        return whole
                && gc.blocking
                && gc.usedBeforeBytes > 0
                && gc.usedAfterBytes != UNKNOWN
                && !ExplicitGc.isRequested(gc)
                && !isHousekeeping(gc.cause);
    }

    private static boolean isHousekeeping(@Nullable String cause) {
        return cause != null
                && (cause.startsWith("Metadata")
                        || cause.startsWith("CodeCache")
                        || cause.startsWith("Idle")
                        || cause.equals("memory reducer")
                        || cause.equals("Switch to background"));
    }

    private void judge(Moment now, FlatEvent gc) {
        long freedBytes = Math.max(0, Math.max(gc.freedBytes, gc.usedBeforeBytes - gc.usedAfterBytes));
        double freed = freedBytes / (double) gc.usedBeforeBytes;
        long maxBytes = now.run.maxHeapBytes();
        long sizeBytes = maxBytes > 0 ? maxBytes : Math.max(gc.committedAfterBytes, gc.usedAfterBytes);
        if (freed >= now.limit(Threshold.EXHAUSTION_FREED) * (isOpen() ? 2 : 1)
                || gc.usedAfterBytes < FULL * sizeBytes) {
            streak = 0;
            return;
        }
        long betweenMs = now.elapsedMs() - lastMs;
        // A JVM's committed size stops at its limit. That of the others follows what is in use.
        boolean atLimit = maxBytes > 0
                || (sizeBytes <= lastSizeBytes * GROWTH
                        && (now.isJvm() || gc.durationNs >= BUSY * betweenMs * Alerts.MS));
        if (streak == 0 || !atLimit || betweenMs > now.limit(Threshold.EXHAUSTION_CLEAR)) {
            streak = 0;
            firstMs = now.elapsedMs();
        }
        streak++;
        lastMs = now.elapsedMs();
        lastSizeBytes = sizeBytes;
        if (isOpen()) {
            hold(now);
        } else if (streak >= now.limit(Threshold.EXHAUSTION_COLLECTIONS)) {
            open(
                    now,
                    firstMs,
                    "The heap is nearly exhausted: " + streak
                            + " collections of all of it in a row freed little, the last " + Units.percent(freed)
                            + ", leaving " + Units.bytes((double) gc.usedAfterBytes)
                            + (sizeBytes > gc.usedAfterBytes ? " of " + Units.bytes((double) sizeBytes) : "")
                            + " in use",
                    new Figure("share freed", freed, FigureUnit.share),
                    new Figure("still in use", (double) gc.usedAfterBytes, FigureUnit.bytes),
                    new Figure("collections in a row", (double) streak, FigureUnit.count));
        }
    }

    @Override
    void keepOwn(Slots slots) {
        streak = slots.keep(streak);
        firstMs = slots.keep(firstMs);
        lastMs = slots.keep(lastMs);
        lastSizeBytes = slots.keep(lastSizeBytes);
    }
}
