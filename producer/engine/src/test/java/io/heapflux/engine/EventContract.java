package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What holds for the events of every finished run. */
public final class EventContract {
    private static final Set<String> OUTERMOST = Set.of(
            "SuspendAll",
            "Initialize",
            "Mark",
            "Sweep",
            "ClearNativeObject",
            "Evacuate",
            "InvokeNativeFinalizeCallbacks",
            "Finish",
            "ResumeAll");

    private EventContract() {}

    /** Returns the bytes allocated less the bytes freed. */
    public static long check(List<Event> events) {
        assertThat(events.get(0).getStart()).isNotNull();
        assertThat(events.get(events.size() - 1).getEnd()).isNotNull();
        assertThat(events.get(events.size() - 2).getAllocator()).isNotNull();
        assertThat(events.stream().map(Event::getEndNs).toList()).isSorted();
        long inUse = 0;
        long allocatedBytes = 0;
        long countedBytes = 0;
        Set<Long> gcIds = new HashSet<>();
        for (int index = 0; index < events.size(); index++) {
            Event event = events.get(index);
            assertThat(event.getSequence()).isEqualTo(index);
            assertThat(event.getRun()).isEqualTo(events.get(0).getRun());
            assertThat(event.getRuntime()).isEqualTo("engine");
            assertThat(roundTrip(event).getSequence()).isEqualTo(index);
            if (event.getAllocation() != null) {
                inUse += event.getAllocation().getAllocatedBytes();
                allocatedBytes += event.getAllocation().getAllocatedBytes();
                countedBytes += event.getAllocation().getTlhUsedBytes()
                        + event.getAllocation().getDirectBytes();
            }
            if (event.getPause() != null) {
                assertThat(outermostNs(event.getPause().getPhases()))
                        .isEqualTo(event.getPause().getDurationNs());
                assertThat(event.getPause().getFreedBytes()).isNull();
            }
            if (event.getAllocator() != null) {
                assertThat(event.getAllocator().getBrackets())
                        .hasSize(42)
                        .allMatch(each -> each.getUsedSlots() <= each.getSlots());
            }
            GcCollection collection = event.getCollection();
            if (collection != null) {
                boolean concurrent = collection.getPauseNs() == null;
                assertThat(events.get(index - (concurrent ? 2 : 1)).getAllocation())
                        .isNotNull();
                assertThat(collection.getMarkReason() != null).isEqualTo(concurrent);
                if (collection.getKind() != GcKind.young) {
                    assertThat(events.get(index + 1).getAllocator()).isNotNull();
                }
                assertThat(gcIds.add(collection.getGcId())).isTrue();
                assertThat(countedBytes).isEqualTo(allocatedBytes);
                assertThat(collection.getHeap().getUsedBeforeBytes()).isEqualTo(inUse);
                inUse -= collection.getFreedBytes();
                assertThat(collection.getHeap().getUsedAfterBytes()).isEqualTo(inUse);
                check(collection);
            }
        }
        assertThat(countedBytes).isEqualTo(allocatedBytes);
        return inUse;
    }

    private static long outermostNs(List<Phase> phases) {
        return phases.stream()
                .filter(phase -> OUTERMOST.contains(phase.getName()))
                .mapToLong(Phase::getDurationNs)
                .sum();
    }

    private static void check(GcCollection collection) {
        assertThat(collection.getFreedBytes()).isNotNegative();
        if (collection.getPauseNs() != null) {
            assertThat(outermostNs(collection.getPhases()))
                    .isEqualTo(collection.getPauseNs())
                    .isEqualTo(collection.getDurationNs());
        }
        long usedAfter = 0;
        for (var space : collection.getSpaces()) {
            Usage usage = space.getUsage();
            assertThat(usage.getUsedBeforeBytes()).isBetween(0L, usage.getCommittedBeforeBytes());
            assertThat(usage.getUsedAfterBytes()).isBetween(0L, usage.getCommittedAfterBytes());
            usedAfter += usage.getUsedAfterBytes();
            if (space.getGeneration() == Generation.young) {
                assertThat(usage.getUsedAfterBytes()).isEqualTo(collection.getCopiedBytes());
            }
        }
        assertThat(usedAfter).isEqualTo(collection.getHeap().getUsedAfterBytes());
    }

    /** Encoding fails on a list or an enum that was left unset. */
    private static Event roundTrip(Event event) {
        try {
            return Event.fromByteBuffer(event.toByteBuffer());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
