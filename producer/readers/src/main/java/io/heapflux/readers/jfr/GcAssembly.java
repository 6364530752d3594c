package io.heapflux.readers.jfr;

import io.heapflux.readers.hotspot.Cycle;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the events of a run's GCs, in their order. What counts as a collection is as in the unified log. */
final class GcAssembly {

    final HeapFigures heap = new HeapFigures();

    static Pause pause(Gc gc, Gc.Span span) {
        Pause pause = new Pause();
        // Of a GC without an event of its own, only ZGC's pauses tell that it was a cycle.
        pause.setKind(gc.algorithm.isEmpty() && !Names.isZgcPause(span.name()) ? GcKind.other : Names.kind(gc));
        pause.setName(Names.pause(span.name()));
        pause.setGcId(gc.id);
        pause.setCause(gc.cause);
        pause.setDurationNs(span.durationNs());
        pause.setSpaces(List.of());
        pause.setPhases(List.of());
        return pause;
    }

    /**
     * Adds the pauses that a cycle of G1 or CMS has no events for. It pauses twice, so the sum and the longest give both.
     * Their order is unknown, and they are put at the cycle's two ends.
     */
    static void restorePauses(Gc cycle) {
        long otherNs = cycle.pausedNs - cycle.longestPauseNs;
        boolean pausesTwice = cycle.algorithm.equals(Names.CMS_CYCLE) || cycle.algorithm.equals(Names.G1_CYCLE);
        if (!pausesTwice || otherNs < 0 || otherNs > cycle.longestPauseNs || cycle.pauses.size() > 1) {
            return;
        }
        if (cycle.pauses.isEmpty() && cycle.longestPauseNs > 0) {
            cycle.pauses.add(new Gc.Span(Names.UNNAMED_PAUSE, cycle.endNs, cycle.longestPauseNs));
        }
        long restNs = cycle.unlistedPauseNs();
        if (restNs > 0) {
            cycle.pauses.add(0, new Gc.Span(Names.UNNAMED_PAUSE, cycle.startNs() + restNs, restNs));
        }
    }

    /** Makes one of a young GC and the full one that it turned into. */
    static void absorb(Gc full, Gc young) {
        full.before.used = young.before.used;
        full.pausedNs += young.pausedNs;
        full.durationNs += young.durationNs;
        full.promotionFailed = true;
    }

    /** Returns the event of a GC that has ended, or null if it is no collection. */
    @Nullable
    GcCollection collection(Gc gc, GcKind kind, boolean isCycle) {
        if (isCycle && !collected(gc)) {
            return null;
        }
        GcCollection collection = new GcCollection();
        collection.setKind(kind);
        collection.setName(Names.collection(gc, kind));
        collection.setGcId(gc.id);
        collection.setCause(gc.cause);
        collection.setBlocking(!isCycle || gc.stalledOn || Cycle.isAwaited(gc.cause));
        collection.setDurationNs(isCycle ? gc.durationNs : gc.pausedNs);
        collection.setPhases(gc.phases);
        collection.setFailures(failures(gc, isCycle));
        if (isCycle) {
            for (Gc.Span pause : gc.pauses) {
                gc.phases.add(new Phase(Names.pause(pause.name()), pause.durationNs()));
            }
        } else {
            // The time of a scavenge inside CMS's remark is in the remark pause.
            collection.setPauseNs("CMS Final Remark".equals(gc.cause) ? null : gc.pausedNs);
            collection.setCpu(gc.cpu);
        }
        heap.describe(gc, collection, isCycle);
        return collection;
    }

    private static boolean collected(Gc cycle) {
        if (cycle.algorithm.equals(Names.CMS_CYCLE)) {
            boolean remarked = cycle.hasPause("Final Mark") || cycle.pauses.size() > 1;
            return cycle.phases.isEmpty() ? remarked : cycle.hasPhase("Concurrent Sweep");
        } else if (cycle.hasPhase("(Old)") && !cycle.hasPause("Init Mark")) {
            // Generational Shenandoah marks the old generation in instalments, of which the last one counts.
            return cycle.hasPause("Final Mark");
        }
        // An undo cycle neither marks nor pauses. JDK 8 has no such cycles, and reports no phases.
        boolean abortedMarking = cycle.concurrentModeFailed
                && (cycle.phases.isEmpty() || cycle.hasPhase("Scan Root") || cycle.hasPhase("Mark From"));
        return !cycle.algorithm.equals(Names.G1_CYCLE) || cycle.pausedNs > 0 || abortedMarking;
    }

    private static List<String> failures(Gc gc, boolean isCycle) {
        List<String> failures = new ArrayList<>(0);
        if (gc.evacuationFailed) {
            failures.add("Evacuation Failure");
        }
        if (gc.promotionFailed) {
            failures.add("Promotion failed");
        }
        if (gc.concurrentModeFailed) {
            failures.add(isCycle ? "Concurrent Mark Abort" : "Concurrent Mode Failure");
        }
        if (isCycle && gc.hasPause("Init Update") && !gc.hasPause("Final Update")) {
            failures.add("Cancelled");
        }
        return failures;
    }
}
