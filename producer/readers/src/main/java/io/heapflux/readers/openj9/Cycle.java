package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;
import static io.heapflux.schemas.wire.EventLimits.MAX_BYTES;
import static io.heapflux.schemas.wire.EventLimits.MAX_DURATION_NS;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One GC cycle, in one pause or over several. */
final class Cycle {
    static final String SCAVENGE = "scavenge";
    static final String GLOBAL = "global";
    static final String GLOBAL_MARK_PHASE = "global mark phase";

    final long id;
    final Phases phases = new Phases();
    final Set<String> failures = new LinkedHashSet<>();
    String type;
    long startNs = NONE;

    @Nullable
    String cause;

    @Nullable
    String kickoffReason;

    @Nullable
    Memory before;

    @Nullable
    Memory after;

    /** The time of its work in the latest pause. */
    long workNs = BAD;

    /** A pause that the log shows has worked on it. A global cycle that is aborted before that is no collection. */
    boolean worked;

    /** The application has run since it began. */
    boolean concurrent;

    /** Its pause is the planned last step of concurrent marking. */
    boolean finalStep;

    /** Metronome's short pauses, which are logged only in sum. */
    boolean hasQuanta;

    private long copiedBytes = BAD;
    private long promotedBytes = BAD;

    Cycle(long id, String type) {
        this.id = id;
        this.type = type;
    }

    GcKind kind() {
        if (type.equals(SCAVENGE) || type.equals("partial gc")) {
            return GcKind.young;
        }
        if (finalStep || type.equals(GLOBAL_MARK_PHASE)) {
            return GcKind.concurrent;
        }
        if (type.startsWith(GLOBAL) || type.equals("default")) {
            return worked ? GcKind.full : GcKind.concurrent;
        }
        return GcKind.other;
    }

    /** A concurrent global that is halted does the rest of its work in one pause, so it is a full collection. */
    boolean stopsTheWorld() {
        return kind() == GcKind.full || (kind() != GcKind.concurrent && !concurrent);
    }

    boolean isAbortedScavenge() {
        return type.equals(SCAVENGE) && failures.contains(Failures.ABORTED_COLLECTION);
    }

    /** Adds to the survivors, which are known from the first call on. */
    void survive(long copied, long promoted) {
        copiedBytes = Math.min(MAX_BYTES, Math.max(0, copiedBytes) + Math.max(0, copied));
        promotedBytes = Math.min(MAX_BYTES, Math.max(0, promotedBytes) + Math.max(0, promoted));
    }

    /** Returns the collection, as yet without a pause. */
    GcCollection toCollection(long endNs) {
        GcCollection gc = new GcCollection();
        gc.setKind(kind());
        gc.setName(type.isEmpty() ? null : type);
        gc.setGcId(Figures.known(id));
        gc.setCause(cause);
        gc.setMarkReason(kickoffReason);
        gc.setBlocking(stopsTheWorld());
        gc.setDurationNs(stopsTheWorld() ? Figures.known(workNs) : elapsedNs(endNs));
        gc.setPausesUnreported(hasQuanta);
        gc.setPhases(phases.toList());
        gc.setFailures(new ArrayList<>(failures));
        gc.setSpaces(new ArrayList<>(0));
        if (type.equals(GLOBAL_MARK_PHASE)) {
            // It only marks. Later partial GCs reclaim what it found, so the heap at its end is no live size.
            gc.setFreedBytes(0L);
        } else if (before != null && after != null) {
            gc.setHeap(before.heapUntil(after));
            gc.setSpaces(before.spacesUntil(after));
            gc.setFreedBytes(worked ? Math.max(0, before.usedBytes() - after.usedBytes()) : null);
        }
        if (kind() == GcKind.young && copiedBytes != BAD && !isAbortedScavenge()) {
            addSurvival(gc);
        }
        return gc;
    }

    private @Nullable Long elapsedNs(long endNs) {
        if (startNs == NONE || endNs == NONE || endNs - startNs > MAX_DURATION_NS) {
            return null;
        }
        // Stamps are coarser than durations.
        return Math.max(Math.max(0, workNs), endNs - startNs);
    }

    private void addSurvival(GcCollection gc) {
        if (type.equals(SCAVENGE)) {
            gc.setCopiedBytes(copiedBytes);
            gc.setPromotedBytes(promotedBytes);
            // The heap after a concurrent scavenge also holds what was allocated meanwhile.
            if ((concurrent || after == null) && before != null && before.youngUsedBytes() != BAD) {
                gc.setFreedBytes(Math.max(0, before.youngUsedBytes() - copiedBytes - promotedBytes));
            }
        } else if (before != null && after != null) {
            // Balanced has ages, not two generations, so growth outside eden stands in for promotion.
            long growth = Math.max(0, Math.min(copiedBytes, after.oldUsedBytes() - before.oldUsedBytes()));
            gc.setCopiedBytes(copiedBytes - growth);
            gc.setPromotedBytes(growth);
            gc.setSurvivalEstimated(true);
        }
    }
}
