package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A concurrent cycle under way. */
public final class Cycle {
    public static final int MAX_PHASES = 64;

    /** With these causes a thread waits for the cycle to end. */
    private static final Set<String> AWAITED_CAUSES = Set.of(
            "System.gc()",
            "Diagnostic Command",
            "JvmtiEnv ForceGarbageCollection",
            "Metadata GC Clear Soft References",
            "Allocation Stall");

    private final List<Phase> phases = new ArrayList<>();

    long gcId;
    GcKind kind;

    @Nullable
    String cause;

    /** Unknown if the log begins inside the cycle, or has no time. */
    public long startNs = NONE;

    boolean stalledOn;

    public Cycle(long gcId, GcKind kind, @Nullable String cause) {
        this.gcId = gcId;
        this.kind = kind;
        this.cause = cause;
    }

    public void addPhase(String name, long durationNs) {
        if (phases.size() < MAX_PHASES) {
            phases.add(new Phase(name, durationNs));
        }
    }

    /** Notes a pause as a phase of the cycle, and returns its event. */
    public Pause addPause(String name, long durationNs) {
        addPhase(name, durationNs);
        Pause pause = new Pause();
        pause.setKind(kind);
        pause.setName(name);
        pause.setGcId(gcId == NONE ? null : gcId);
        pause.setCause(cause);
        pause.setDurationNs(durationNs);
        pause.setSpaces(List.of());
        pause.setPhases(List.of());
        return pause;
    }

    /** Returns the cycle's event. The cycle must not be used again. */
    public GcCollection end(String name, long endNs) {
        GcCollection collection = new GcCollection();
        collection.setKind(kind);
        collection.setName(name);
        collection.setGcId(gcId == NONE ? null : gcId);
        collection.setCause(cause);
        collection.setBlocking(stalledOn || isAwaited(cause));
        collection.setDurationNs(startNs == NONE || endNs == NONE ? null : Math.max(0, endNs - startNs));
        collection.setSpaces(List.of());
        collection.setPhases(phases);
        collection.setFailures(List.of());
        return collection;
    }

    public static boolean isAwaited(@Nullable String cause) {
        return cause != null && AWAITED_CAUSES.contains(cause);
    }
}
