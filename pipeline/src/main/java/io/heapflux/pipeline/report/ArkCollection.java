package io.heapflux.pipeline.report;

import static io.heapflux.pipeline.report.ArkText.KB;
import static io.heapflux.pipeline.report.ArkText.MB;
import static io.heapflux.pipeline.report.ArkText.MS;
import static io.heapflux.pipeline.report.ArkText.in;
import static io.heapflux.pipeline.report.ArkText.number;
import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.NativeMemory;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What Ark prints of one collection.
 *
 * @param arkNames the source names phases and spaces as Ark does, so one that it leaves out is zero and not unknown
 */
record ArkCollection(GcCollection gc, String service, boolean arkNames) {
    private static final List<String> PARTIAL_PHASES = List.of(
            "Initialize",
            "Mark",
            "MarkRoots",
            "ConcurrentMark",
            "WaitConcurrentMarkFinished",
            "ReMark",
            "ProcessSharedGCRSetWorkList",
            "Sweep",
            "ClearNativeObject",
            "Evacuate",
            "UpdateReference",
            "UpdateWeekRef",
            "UpdateRoot",
            "ProceeWorkload",
            "EvacuateSpace",
            "EvacuateRegion",
            "WaitFinish",
            "Finish");
    private static final List<String> COMPRESS_PHASES =
            List.of("ProcessSharedGCRSetWorkList", "Initialize", "Mark", "MarkRoots", "Sweep", "Finish");
    private static final List<String> SHARED_PHASES =
            List.of("Initialize", "Mark", "Evacuate", "UpdateReference", "Sweep", "Finish", "SuspendAll", "ResumeAll");
    private static final Map<String, String> PHASE_LABELS =
            Map.of("ConcurrentMark", "ConcurrentMark pause", "WaitConcurrentMarkFinished", "WaitConcurrentMarkFinish");
    private static final int SPACE_WIDTH = 17;
    private static final int SHARED_SPACE_WIDTH = 23;

    boolean isShared() {
        return gc.getKind() == GcKind.shared;
    }

    void headline(ArkText out) {
        Usage heap = heap();
        out.message()
                .line(Units.printable(" [ " + typeName() + " ] " + number(in(MB, heap.getUsedBeforeBytes())) + " ("
                        + number(in(MB, heap.getCommittedBeforeBytes())) + ") -> "
                        + number(in(MB, heap.getUsedAfterBytes())) + " ("
                        + number(in(MB, heap.getCommittedAfterBytes())) + ") MB, " + number(totalMs())
                        + (isShared()
                                ? ""
                                : "(+" + number(gc.getPauseNs() != null ? Double.valueOf(0) : phaseMs("ConcurrentMark"))
                                        + ")")
                        + "ms, GCReason: " + requireNonNullElse(gc.getCause(), "Other") + ", MarkReason: "
                        + requireNonNullElse(
                                gc.getMarkReason(), gc.getPauseNs() != null ? "Not ConcurrentMark" : "Other")));
        if (!isShared()) {
            AppState state = Objects.requireNonNullElseGet(gc.getAppState(), AppState::new);
            out.message()
                    .line("IsInBackground: " + bit(state.getBackground()) + "; SensitiveStatus: "
                            + bit(state.getSensitive() && !state.getStartingUp()) + "; StartupStatus: "
                            + bit(state.getStartingUp()) + "; BundleName: " + Units.printable(service) + "; Young: "
                            + bytes(space("SemiSpace").getCommittedAfterBytes()) + "; Old: "
                            + bytes(space("OldSpace").getCommittedAfterBytes()) + "; TotalCommit"
                            + bytes(heap.getCommittedAfterBytes()));
        }
    }

    private String typeName() {
        if (arkNames && gc.getName() != null) {
            return gc.getName();
        }
        return switch (gc.getKind()) {
            case young -> "HPP YoungGC";
            case old -> "HPP OldGC";
            case full -> "CompressGC";
            case shared -> "SharedGC";
            default -> "UnknownType";
        };
    }

    void durations(ArkText out) {
        if (!isShared()) {
            out.message().line("/***************** GC Duration statistic: ****************/");
        }
        out.message().figure("TotalGC:", totalMs(), "ms");
        for (String phase :
                isShared() ? SHARED_PHASES : gc.getKind() == GcKind.full ? COMPRESS_PHASES : PARTIAL_PHASES) {
            out.figure(PHASE_LABELS.getOrDefault(phase, phase) + ":", phaseMs(phase), "ms");
        }
    }

    void memory(ArkText out) {
        out.message().line("/****************** GC Memory statistic: *****************/");
        out.message().space("AllSpaces", SPACE_WIDTH, heap().getUsedAfterBytes(), heap().getCommittedAfterBytes());
        for (String name : isShared()
                ? List.of("SharedOldSpace", "SharedNonMovableSpace", "SharedHugeObjectSpace", "SharedAppSpawnSpace")
                : List.of("SemiSpace", "OldSpace", "HugeObjectSpace", "NonMovableSpace", "AppSpawnSpace")) {
            Usage usage = space(name);
            out.space(
                    name.equals("SemiSpace") ? "ActiveSemiSpace" : name,
                    isShared() ? SHARED_SPACE_WIDTH : SPACE_WIDTH,
                    usage.getUsedAfterBytes(),
                    usage.getCommittedAfterBytes());
        }
        NativeMemory memory = Objects.requireNonNullElseGet(gc.getNativeMemory(), NativeMemory::new);
        out.message()
                .figure("Anno memory usage size:", in(MB, memory.getRegionAfterBytes()), "MB")
                .figure("Native memory usage size:", in(MB, memory.getRuntimeAfterBytes()), "MB")
                .figure("NativeBindingSize:", in(KB, memory.getBindingAfterBytes()), "KB");
        if (isShared()) {
            out.figure("NativeLimitGC:", in(KB, memory.getLimitAfterBytes()), "KB")
                    .figure("NativeLimitCM:", in(KB, memory.getMarkLimitAfterBytes()), "KB");
        } else {
            out.figure("NativeLimitSize:", in(KB, memory.getLimitAfterBytes()), "KB")
                    .figure("ArrayBufferNativeSize:", in(KB, memory.getArrayBufferAfterBytes()), "KB")
                    .figure("ChunkNativeSize:", in(KB, memory.getChunkAfterBytes()), "KB");
        }
    }

    private Usage heap() {
        return Objects.requireNonNullElseGet(gc.getHeap(), Usage::new);
    }

    private @Nullable Double totalMs() {
        return gc.getPauseNs() != null ? in(MS, gc.getPauseNs()) : phaseMs("TotalGC");
    }

    private @Nullable Double phaseMs(String name) {
        Long ns = arkNames ? Long.valueOf(0) : null;
        for (Phase phase : gc.getPhases()) {
            if (phase.getName().equals(name)) {
                ns = requireNonNullElse(ns, 0L) + phase.getDurationNs();
            }
        }
        return in(MS, ns);
    }

    /** Another runtime's generations stand for the semispace and the old space. */
    private Usage space(String name) {
        Generation generation =
                name.equals("SemiSpace") ? Generation.young : name.equals("OldSpace") ? Generation.old : null;
        List<Usage> parts = gc.getSpaces().stream()
                .filter(space -> arkNames ? space.getName().equals(name) : space.getGeneration() == generation)
                .map(Space::getUsage)
                .toList();
        long used = parts.isEmpty() && !arkNames ? UNKNOWN : 0;
        long committed = used;
        for (Usage part : parts) {
            used = FlatEvent.sum(used, unboxed(part.getUsedAfterBytes()));
            committed = FlatEvent.sum(committed, unboxed(part.getCommittedAfterBytes()));
        }
        return new Usage(null, boxed(used), null, boxed(committed));
    }

    private static String bytes(@Nullable Long bytes) {
        return bytes == null ? "nan" : bytes.toString();
    }

    private static int bit(boolean flag) {
        return flag ? 1 : 0;
    }
}
