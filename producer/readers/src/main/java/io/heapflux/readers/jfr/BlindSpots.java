package io.heapflux.readers.jfr;

import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.events.GcCollection;
import java.util.List;
import java.util.stream.Stream;

/** Tells the user what a recording cannot show, and what would. */
final class BlindSpots {
    private boolean lackedPauses;
    private boolean restoredPauses;
    private boolean lackedZgcStalls;
    private boolean lackedOtherStalls;
    private boolean lackedHeap;
    private boolean lackedFreedBytes;
    private boolean lackedG1Types;
    private boolean sawZgc;
    private boolean sawShenandoah;

    static void ofEmptyRun(LogContext context, Recorded recorded) {
        String reason;
        if (recorded.wasOff(GcEvents.COLLECTION)) {
            reason = "The recording's settings left out jdk.GarbageCollection.";
        } else if (recorded.hasThreshold(GcEvents.COLLECTION)) {
            reason = "None passed the threshold that its settings give jdk.GarbageCollection.";
        } else if (recorded.wasOn(GcEvents.COLLECTION)) {
            reason = "None ended while it was recorded.";
        } else {
            reason = "Either none ended while it was recorded, or jdk.GarbageCollection was off.";
        }
        context.note("holds a run with no finished collection or pause. " + reason);
    }

    void see(Gc gc, GcCollection collection) {
        sawZgc |= gc.isZ();
        sawShenandoah |= gc.algorithm.equals(Names.SHENANDOAH);
        lackedPauses |= collection.getPausesUnreported();
        restoredPauses |= !gc.pauses.isEmpty() && gc.pauses.get(0).name().equals(Names.UNNAMED_PAUSE);
        lackedZgcStalls |= collection.getStallsUnreported() && gc.isZ();
        lackedOtherStalls |= collection.getStallsUnreported() && !gc.isZ();
        lackedHeap |= gc.before.used == Gc.UNKNOWN && gc.after.used == Gc.UNKNOWN;
        lackedFreedBytes |= collection.getFreedBytes() == null;
        lackedG1Types |= gc.algorithm.equals("G1New") && gc.g1Type == null;
    }

    void tell(LogContext context, Recorded recorded) {
        if (recorded.lacksCollections()) {
            context.note("lacks collections, so its counts are lower bounds. Enable jdk.GarbageCollection without a"
                    + " threshold to get them all.");
        }
        tellOfPauses(context);
        tellOfStalls(context, recorded);
        if (lackedHeap && !recorded.wasOn("jdk.GCHeapSummary")) {
            context.note("has no sizes of the heap. Enable jdk.GCHeapSummary to get them.");
        } else if (lackedFreedBytes) {
            context.note("cannot tell all bytes freed, nor the allocation rate. A log made with -Xlog:gc* can.");
        }
        if (lackedG1Types && !recorded.wasOn("jdk.G1GarbageCollection")) {
            context.note("counts G1's mixed pauses as young. Enable jdk.G1GarbageCollection to tell them apart.");
        }
        List<String> failures = Stream.of("jdk.EvacuationFailed", "jdk.PromotionFailed", "jdk.ConcurrentModeFailure")
                .filter(recorded::wasOff)
                .toList();
        if (!failures.isEmpty() && !sawZgc && !sawShenandoah) {
            context.note(
                    "may not show which collections failed. Enable " + String.join(", ", failures) + " to see it.");
        }
    }

    private void tellOfPauses(LogContext context) {
        if (lackedPauses) {
            context.note("does not report the pauses of concurrent cycles"
                    + (sawShenandoah ? ", nor which of them were full or degenerated" : "")
                    + ". Enable jdk.GCPhasePause without a threshold to get them.");
        } else if (restoredPauses) {
            context.note("has the lengths of its cycles' pauses, but not all their names and times. Enable"
                    + " jdk.GCPhasePause without a threshold to get them.");
        }
    }

    private void tellOfStalls(LogContext context, Recorded recorded) {
        if (lackedZgcStalls && recorded.existsInJvm(GcEvents.STALL)) {
            context.note("cannot tell stalls: nothing shows that jdk.ZAllocationStall was on throughout. Enable it and"
                    + " jdk.ActiveSetting, as the stock profiles do.");
        } else if (lackedZgcStalls || lackedOtherStalls) {
            context.note("cannot tell stalls: JFR has them only for ZGC, from JDK 15.");
        } else if (sawZgc && recorded.hasThreshold(GcEvents.STALL)) {
            context.note("has only the stalls above the threshold that its settings give jdk.ZAllocationStall.");
        }
    }
}
