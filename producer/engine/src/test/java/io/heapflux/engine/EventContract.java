package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** What holds for the events of every finished run. */
public final class EventContract {
    private EventContract() {}

    /** Returns the bytes allocated less the bytes freed. */
    public static long check(List<Event> events) {
        assertThat(events.get(0).getStart()).isNotNull();
        assertThat(events.get(events.size() - 1).getEnd()).isNotNull();
        assertThat(events.get(events.size() - 2).getAllocation()).isNotNull();
        assertThat(events.stream().map(Event::getEndNs).toList()).isSorted();
        long inUse = 0;
        long gcId = 0;
        for (int index = 0; index < events.size(); index++) {
            Event event = events.get(index);
            assertThat(event.getSequence()).isEqualTo(index);
            assertThat(event.getRun()).isEqualTo(events.get(0).getRun());
            assertThat(event.getRuntime()).isEqualTo("engine");
            assertThat(roundTrip(event).getSequence()).isEqualTo(index);
            if (event.getAllocation() != null) {
                inUse += event.getAllocation().getAllocatedBytes();
                assertThat(event.getAllocation().getTlhUsedBytes()
                                + event.getAllocation().getDirectBytes())
                        .isEqualTo(event.getAllocation().getAllocatedBytes());
            }
            GcCollection collection = event.getCollection();
            if (collection != null) {
                assertThat(events.get(index - 1).getAllocation()).isNotNull();
                assertThat(collection.getGcId()).isEqualTo(gcId++);
                assertThat(collection.getHeap().getUsedBeforeBytes()).isEqualTo(inUse);
                inUse -= collection.getFreedBytes();
                assertThat(collection.getHeap().getUsedAfterBytes()).isEqualTo(inUse);
                check(collection);
            }
        }
        return inUse;
    }

    private static void check(GcCollection collection) {
        assertThat(collection.getFreedBytes()).isNotNegative();
        assertThat(collection.getPhases().stream()
                        .mapToLong(Phase::getDurationNs)
                        .sum())
                .isEqualTo(collection.getPauseNs())
                .isEqualTo(collection.getDurationNs());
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
