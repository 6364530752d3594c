package io.heapflux.readers.jfr;

import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the JFR events of one GC id say. They come in any order, and a recording can lack any of them. */
final class Gc {
    static final long UNKNOWN = -1;

    private static final long ROUNDING_NS = 100;

    /** Bytes on one side of a GC. */
    static final class Sizes {
        long used = UNKNOWN;
        long committed = UNKNOWN;
        long eden = UNKNOWN;
        long edenCommitted = UNKNOWN;
        long survivor = UNKNOWN;
        long survivorCommitted = UNKNOWN;
        long oldCommitted = UNKNOWN;
        long metaspace = UNKNOWN;
        long metaspaceCommitted = UNKNOWN;

        long old() {
            return used == UNKNOWN || eden == UNKNOWN ? UNKNOWN : Math.max(0, used - eden - survivor);
        }
    }

    record Span(String name, long endNs, long durationNs) {}

    final long id;
    final Sizes before = new Sizes();
    final Sizes after = new Sizes();
    final List<Span> pauses = new ArrayList<>(1);
    final List<Phase> phases = new ArrayList<>();

    /** JFR's name for the algorithm, such as {@code G1New}. Empty until the GC has ended. */
    String algorithm = "";

    @Nullable
    String cause;

    @Nullable
    String g1Type;

    @Nullable
    CpuTime cpu;

    long endNs;
    long durationNs;
    long pausedNs;
    long longestPauseNs;
    long evacuatedBytes = UNKNOWN;
    long agedBytes = UNKNOWN;
    boolean evacuationFailed;
    boolean promotionFailed;
    boolean concurrentModeFailed;
    boolean stalledOn;

    Gc(long id) {
        this.id = id;
    }

    long startNs() {
        return endNs - durationNs;
    }

    boolean isZ() {
        return algorithm.startsWith("Z");
    }

    /** Returns whether the recording stops between this GC's end and the sizes that the JVM reports just after it. */
    boolean isCutOff() {
        return before.used != UNKNOWN && after.used == UNKNOWN;
    }

    /** Returns the pause time that the GC's own event has, and no event of a pause. */
    long unlistedPauseNs() {
        long restNs = pausedNs - pauses.stream().mapToLong(Span::durationNs).sum();
        return restNs > ROUNDING_NS ? restNs : 0;
    }

    boolean hasPause(String word) {
        for (Span pause : pauses) {
            if (pause.name().contains(word)) {
                return true;
            }
        }
        return false;
    }

    boolean hasPhase(String word) {
        for (Phase phase : phases) {
            if (phase.getName().contains(word)) {
                return true;
            }
        }
        return false;
    }

    static @Nullable Long known(long value) {
        return value == UNKNOWN ? null : value;
    }
}
