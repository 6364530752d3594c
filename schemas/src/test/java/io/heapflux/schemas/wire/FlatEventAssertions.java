package io.heapflux.schemas.wire;

import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.stats.AllocationCounters;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

final class FlatEventAssertions {
    private FlatEventAssertions() {}

    static void assertSameFigures(FlatEvent flat, Event event) {
        assertThat(flat.run).isEqualTo(event.getRun());
        assertThat(flat.sequence).isEqualTo(event.getSequence());
        assertThat(boxed(flat.endNs)).isEqualTo(event.getEndNs());
        for (Body body : Body.values()) {
            if (body != Body.OTHER) {
                assertThat(event.get(body.name().toLowerCase(Locale.ROOT)) != null)
                        .isEqualTo(flat.body == body);
            }
        }
        switch (flat.body) {
            case COLLECTION -> assertCollection(flat, event.getCollection());
            case PAUSE -> assertPause(flat, event.getPause());
            case STALL -> {
                assertThat(flat.stallKind).isEqualTo(event.getStall().getKind());
                assertThat(flat.durationNs).isEqualTo(event.getStall().getDurationNs());
                assertState(flat, event.getStall().getAppState());
            }
            case ALLOCATOR -> assertThat(flat.allocator).isEqualTo(event.getAllocator());
            case ALLOCATION -> {
                AllocationCounters counters = new AllocationCounters();
                counters.addAll(flat);
                assertThat(counters.toRecord()).isEqualTo(event.getAllocation());
            }
            default ->
                assertThat(List.of(flat.pauseNs, flat.freedBytes, flat.usedAfterBytes))
                        .containsOnly(FlatEvent.UNKNOWN);
        }
    }

    private static void assertCollection(FlatEvent flat, GcCollection gc) {
        assertThat(flat.kind).isEqualTo(gc.getKind());
        assertThat(flat.cause).isEqualTo(gc.getCause() != null ? gc.getCause() : gc.getName());
        assertThat(List.of(flat.blocking, flat.pausesUnreported, flat.stallsUnreported, flat.survivalEstimated))
                .containsExactly(
                        gc.getBlocking(),
                        gc.getPausesUnreported(),
                        gc.getStallsUnreported(),
                        gc.getSurvivalEstimated());
        assertThat(List.of(flat.durationNs, flat.pauseNs, flat.freedBytes, flat.copiedBytes, flat.promotedBytes))
                .map(FlatEvent::boxed)
                .containsExactly(
                        gc.getDurationNs(),
                        gc.getPauseNs(),
                        gc.getFreedBytes(),
                        gc.getCopiedBytes(),
                        gc.getPromotedBytes());
        assertThat(boxed(flat.youngUsedBeforeBytes)).isEqualTo(young(gc, Usage::getUsedBeforeBytes));
        assertThat(boxed(flat.youngCommittedBeforeBytes)).isEqualTo(young(gc, Usage::getCommittedBeforeBytes));
        assertThat(boxed(flat.collectSetBytes)).isEqualTo(gc.getCollectSetBytes());
        assertThat(boxed(flat.nativeBindings))
                .isEqualTo(
                        gc.getNativeMemory() == null
                                ? null
                                : gc.getNativeMemory().getBindingsBefore());
        assertThat(IntStream.range(0, flat.phaseCount).mapToObj(i -> new Phase(flat.phaseNames[i], flat.phaseNs[i])))
                .containsExactlyElementsOf(gc.getPhases());
        assertThat(Arrays.copyOf(flat.failures, flat.failureCount)).containsExactlyElementsOf(gc.getFailures());
        CpuTime cpu = gc.getCpu();
        assertThat(boxed(flat.cpuNs)).isEqualTo(cpu == null ? null : cpu.getUserNs() + cpu.getSystemNs());
        assertThat(boxed(flat.cpuRealNs)).isEqualTo(cpu == null ? null : cpu.getRealNs());
        assertHeap(flat, gc.getHeap());
        assertState(flat, gc.getAppState());
    }

    private static void assertPause(FlatEvent flat, Pause pause) {
        assertThat(flat.kind).isEqualTo(pause.getKind());
        assertThat(flat.cause).isEqualTo(pause.getCause() != null ? pause.getCause() : pause.getName());
        assertThat(flat.pauseNs).isEqualTo(pause.getDurationNs());
        assertThat(boxed(flat.freedBytes)).isEqualTo(pause.getFreedBytes());
        assertHeap(flat, pause.getHeap());
        assertState(flat, pause.getAppState());
    }

    private static Long young(GcCollection gc, Function<Usage, Long> figure) {
        List<Long> parts = gc.getSpaces().stream()
                .filter(space -> space.getGeneration() == Generation.young)
                .map(Space::getUsage)
                .map(figure)
                .toList();
        return parts.contains(null)
                ? null
                : parts.stream().mapToLong(Long::longValue).sum();
    }

    private static void assertHeap(FlatEvent flat, Usage heap) {
        Usage usage = Objects.requireNonNullElseGet(heap, Usage::new);
        assertThat(List.of(
                        flat.usedBeforeBytes, flat.usedAfterBytes, flat.committedBeforeBytes, flat.committedAfterBytes))
                .map(FlatEvent::boxed)
                .containsExactly(
                        usage.getUsedBeforeBytes(),
                        usage.getUsedAfterBytes(),
                        usage.getCommittedBeforeBytes(),
                        usage.getCommittedAfterBytes());
    }

    private static void assertState(FlatEvent flat, AppState state) {
        AppState known = Objects.requireNonNullElseGet(state, AppState::new);
        assertThat(List.of(flat.background, flat.sensitive, flat.idle))
                .containsExactly(known.getBackground(), known.getSensitive() || known.getStartingUp(), known.getIdle());
    }
}
