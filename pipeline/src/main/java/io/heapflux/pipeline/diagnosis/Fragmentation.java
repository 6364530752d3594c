package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.AllocatorFigures;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;

/** Memory is free but cannot be used: by an allocator's snapshots, or by a JVM's failure to place what it had room for. */
final class Fragmentation extends Diagnosis {
    /** Just after a sweep any heap has free slots, which it then fills. */
    private static final long LEAST_MS = 60_000;

    private static final double HOLDING = 0.75;

    private long sparseSinceMs = UNKNOWN;

    Fragmentation() {
        super(Rule.FRAGMENTATION);
    }

    @Override
    void see(Moment now) {
        FlatEvent event = now.event;
        if (event.allocator != null && !now.late) {
            judgeSnapshot(now, event.allocator);
        } else if (event.body == Body.COLLECTION && event.kind == GcKind.full) {
            judgeFull(now, event);
        }
        if (sparseSinceMs != UNKNOWN) {
            hold(now);
        } else if (isCalm(now, Threshold.FRAGMENTATION_CLEAR)) {
            resolve(now, "There has been no sign of fragmentation for " + calmFor(now));
        }
    }

    private void judgeSnapshot(Moment now, AllocatorSnapshot snapshot) {
        long totalBytes = AllocatorFigures.totals(snapshot).getTotalBytes();
        if (totalBytes <= 0) {
            return;
        }
        long freeSlotBytes = AllocatorFigures.freeSlotBytes(snapshot);
        double share = freeSlotBytes / (double) totalBytes;
        double scale = isOpen() ? HOLDING : 1;
        if (share < scale * now.limit(Threshold.FRAGMENTATION_SHARE)
                || freeSlotBytes < scale * now.limit(Threshold.FRAGMENTATION_BYTES)) {
            sparseSinceMs = UNKNOWN;
        } else if (sparseSinceMs == UNKNOWN) {
            sparseSinceMs = now.elapsedMs();
        } else if (!isOpen() && (!now.clock.hasTime() || now.elapsedMs() - sparseSinceMs >= LEAST_MS)) {
            open(
                    now,
                    sparseSinceMs,
                    Units.percent(share) + " of the old space, " + Units.bytes((double) freeSlotBytes)
                            + ", is free slots that only objects of their own sizes can use",
                    new Figure("share in free slots", share, FigureUnit.share),
                    new Figure("free slots", (double) freeSlotBytes, FigureUnit.bytes));
        }
    }

    private void judgeFull(Moment now, FlatEvent gc) {
        if (gc.youngUsedBeforeBytes > 0
                && gc.oldFreeBeforeBytes > gc.youngUsedBeforeBytes
                && "CMS".equals(now.run.collector())
                && EvacuationFailure.hasFailure(gc, "promotion fail")) {
            noRoom(now, "Promotion failed although the old generation had ", gc.oldFreeBeforeBytes);
        } else if ("G1 Humongous Allocation".equals(gc.cause)
                && gc.usedBeforeBytes > 0
                && gc.usedBeforeBytes < now.run.maxHeapBytes() / 2) {
            noRoom(
                    now,
                    "A humongous object forced a full collection although the heap had ",
                    now.run.maxHeapBytes() - gc.usedBeforeBytes);
        }
    }

    private void noRoom(Moment now, String what, long freeBytes) {
        hold(now);
        if (!isOpen() && freeBytes >= now.limit(Threshold.FRAGMENTATION_BYTES)) {
            open(
                    now,
                    now.elapsedMs(),
                    what + Units.bytes((double) freeBytes) + " free",
                    new Figure("free", (double) freeBytes, FigureUnit.bytes));
        }
    }

    @Override
    void keepOwn(Slots slots) {
        sparseSinceMs = slots.keep(sparseSinceMs);
    }
}
