package io.heapflux.readers.jfr;

import io.heapflux.schemas.events.GcKind;
import org.jspecify.annotations.Nullable;

/** Turns JFR's words into those of the unified log, so that a figure has one name whatever its source. */
final class Names {
    static final String SHENANDOAH = "Shenandoah";
    static final String G1_CYCLE = "G1Old";
    static final String CMS_CYCLE = "ConcurrentMarkSweep";

    /** The name of a pause that is known only from its cycle's sums. */
    static final String UNNAMED_PAUSE = "Pause";

    private Names() {}

    static @Nullable String collector(String algorithm) {
        return switch (algorithm) {
            case "G1New", G1_CYCLE, "G1Full" -> "G1";
            case "DefNew", "SerialOld" -> "Serial";
            case "ParallelScavenge", "ParallelOld" -> "Parallel";
            case "ParNew", CMS_CYCLE -> "CMS";
            case "Z", "ZGC Minor", "ZGC Major" -> "ZGC";
            case SHENANDOAH -> SHENANDOAH;
            default -> null;
        };
    }

    static GcKind kind(Gc gc) {
        return switch (gc.algorithm) {
            case "G1New" -> "Mixed".equals(gc.g1Type) ? GcKind.mixed : GcKind.young;
            case "DefNew", "ParNew", "ParallelScavenge", "ZGC Minor" -> GcKind.young;
            case "SerialOld", "ParallelOld", "G1Full" -> GcKind.full;
            case G1_CYCLE, CMS_CYCLE, "Z", "ZGC Major", "" -> GcKind.concurrent;
            case SHENANDOAH -> shenandoahKind(gc);
            default -> gc.pausedNs * 2 < gc.durationNs ? GcKind.concurrent : GcKind.other;
        };
    }

    /** Returns whether the GC ran beside the application, with pauses that are events of their own. */
    static boolean isCycle(Gc gc, GcKind kind) {
        return kind == GcKind.concurrent || (kind == GcKind.young && (gc.isZ() || gc.algorithm.equals(SHENANDOAH)));
    }

    static String collection(Gc gc, GcKind kind) {
        if (kind == GcKind.full) {
            return "Pause Full";
        }
        return switch (gc.algorithm) {
            case "G1New" -> g1Pause(gc.g1Type);
            case "DefNew", "ParNew", "ParallelScavenge" -> "Pause Young";
            case G1_CYCLE -> "Concurrent Mark Cycle";
            case CMS_CYCLE -> "Concurrent Mark Sweep";
            case "Z" -> "Garbage Collection";
            case "ZGC Minor" -> "Minor Collection";
            case "ZGC Major" -> "Major Collection";
            case SHENANDOAH ->
                switch (kind) {
                    case degenerated -> gc.pauses.get(0).name().replaceAll(" \\((Young|Global)\\)", "");
                    case young -> "Concurrent Cycle (Young)";
                    default -> "Concurrent Cycle";
                };
            default -> gc.algorithm;
        };
    }

    static String pause(String name) {
        return switch (name) {
            case "Initial Mark" -> "Pause Initial Mark";
            case "Final Mark", "GC remark", "Remark" -> "Pause Remark";
            case "GC cleanup", "Cleanup" -> "Pause Cleanup";
            default -> name.indexOf(" (") > 0 ? name.substring(0, name.indexOf(" (")) : name;
        };
    }

    /** ZGC alone reports a pause as it ends. The others report theirs when the whole GC has ended. */
    static boolean isZgcPause(String name) {
        return name.startsWith("Pause Mark ") || name.startsWith("Pause Relocate ");
    }

    private static GcKind shenandoahKind(Gc gc) {
        if (gc.hasPause("Degenerated")) {
            return GcKind.degenerated;
        } else if (gc.hasPause("Pause Full")) {
            return GcKind.full;
        }
        return gc.hasPause("(Young)") || gc.hasPhase("(Young)") ? GcKind.young : GcKind.concurrent;
    }

    private static String g1Pause(@Nullable String type) {
        if (type == null) {
            return "Pause Young";
        }
        return switch (type) {
            case "Normal", "During Mark" -> "Pause Young (Normal)";
            case "Initial Mark" -> "Pause Young (Concurrent Start)";
            default -> "Pause Young (" + type + ")";
        };
    }
}
