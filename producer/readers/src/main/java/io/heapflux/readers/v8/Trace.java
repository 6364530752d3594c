package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Numbers.BAD;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import java.util.List;

/** Makes collections from what both forms of the trace give. */
final class Trace {
    /** Marking steps that ran between pieces of the application's work, before the pause. */
    static final String INCREMENTAL = "incremental";

    private Trace() {}

    /** The isolate's own thread runs every collection, so all are blocking. */
    static GcCollection collection(String name, long pauseNs, List<Phase> phases) {
        GcCollection gc = new GcCollection();
        gc.setKind(kindOf(name));
        gc.setName(name);
        gc.setBlocking(true);
        gc.setDurationNs(pauseNs);
        gc.setPauseNs(pauseNs);
        gc.setPhases(phases);
        gc.setSpaces(List.of());
        gc.setFailures(List.of());
        return gc;
    }

    private static GcKind kindOf(String name) {
        if (name.startsWith("Scavenge") || name.contains("Minor")) {
            return GcKind.young;
        }
        return name.contains("Mark-") ? GcKind.full : GcKind.other;
    }

    static void setHeap(GcCollection gc, Usage heap) {
        gc.setHeap(heap);
        gc.setFreedBytes(Math.max(0, usedBefore(gc) - usedAfter(gc)));
    }

    /** Adds the generations. A young collection frees only young bytes, so it began with those and the survivors. */
    static void setGenerations(GcCollection gc, long youngAfterBytes, long promotedBytes) {
        long before = usedBefore(gc);
        long after = usedAfter(gc);
        if (after == BAD) {
            return;
        }
        long youngAfter = Math.min(youngAfterBytes, after);
        Usage young = new Usage(null, youngAfter, null, null);
        Usage old = new Usage(null, after - youngAfter, null, null);
        if (gc.getKind() == GcKind.young && promotedBytes != BAD) {
            long youngBefore = Math.min(before, Math.max(0, before - after) + youngAfter + promotedBytes);
            young.setUsedBeforeBytes(youngBefore);
            old.setUsedBeforeBytes(before - youngBefore);
            gc.setCopiedBytes(youngAfter);
            gc.setPromotedBytes(promotedBytes);
        }
        gc.setSpaces(List.of(new Space("new", Generation.young, young), new Space("old", Generation.old, old)));
    }

    static long usedBefore(GcCollection gc) {
        return gc.getHeap() == null ? BAD : requireNonNullElse(gc.getHeap().getUsedBeforeBytes(), BAD);
    }

    static long usedAfter(GcCollection gc) {
        return gc.getHeap() == null ? BAD : requireNonNullElse(gc.getHeap().getUsedAfterBytes(), BAD);
    }

    static boolean isDuration(long nanos) {
        return nanos >= 0 && nanos <= EventLimits.MAX_DURATION_NS;
    }

    static boolean isSize(long bytes) {
        return bytes >= 0 && bytes <= EventLimits.MAX_BYTES;
    }
}
