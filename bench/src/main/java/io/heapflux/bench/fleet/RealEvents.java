package io.heapflux.bench.fleet;

import static java.util.Objects.requireNonNull;

import io.heapflux.bench.SourceEvents;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Events of a steady engine heap and of a real G1 log, to be sent again under other run ids and times. */
final class RealEvents {
    private static final long LOG_BYTES = 5_000_000;
    private static final int ENGINE_EVENTS = 3000;
    private static final int SERVICES = 50;
    private static final long LONG_PAUSE_NS = 900_000_000;

    private record Source(Event start, List<Event> work) {
        static Source of(List<Event> events) {
            return new Source(
                    events.get(0),
                    events.stream()
                            .filter(event ->
                                    event.getStart() == null && event.getEnd() == null && event.getHeartbeat() == null)
                            .toList());
        }
    }

    private final List<Source> sources;
    private final Random random = new Random(1);
    private int born;

    RealEvents() throws IOException, InterruptedException {
        sources = List.of(Source.of(SourceEvents.ofEngine(ENGINE_EVENTS)), Source.of(SourceEvents.ofG1Log(LOG_BYTES)));
    }

    List<Run> newRuns(int count) {
        return Stream.generate(() -> new Run(born++)).limit(count).toList();
    }

    /** One live heap, which joins its source at a point of its own. */
    final class Run {
        private final RunEvents envelopes;
        private final Source source;
        private final String instance;
        private int position;

        private Run(int number) {
            source = sources.get(number % sources.size());
            instance = "pod-" + number;
            position = random.nextInt(source.work().size());
            String id = new UUID(random.nextLong(), random.nextLong()).toString();
            envelopes = new RunEvents(
                    id, "service-" + number % SERVICES, source.start().getRuntime());
        }

        /** Returns the run's start, and from then on its source's events. */
        Event next(long endNs) {
            Event event = envelopes.next(endNs);
            if (event.getSequence() == 0) {
                RunStart start = new RunStart();
                RunStart original = requireNonNull(source.start().getStart());
                original.getSchema().getFields().forEach(field -> start.put(field.pos(), original.get(field.pos())));
                start.setInstance(instance);
                // An imported run would stay out of its service's figures.
                start.setImported(false);
                event.setStart(start);
                return event;
            }
            Event original = source.work().get(position++ % source.work().size());
            event.setOrigin(original.getOrigin());
            event.setCollection(original.getCollection());
            event.setPause(original.getPause());
            event.setStall(original.getStall());
            event.setAllocation(original.getAllocation());
            event.setAllocator(original.getAllocator());
            return event;
        }

        Event longGc(long endNs) {
            Event event = envelopes.next(endNs);
            event.setCollection(GcCollection.newBuilder()
                    .setKind(GcKind.full)
                    .setBlocking(true)
                    .setDurationNs(LONG_PAUSE_NS)
                    .setPauseNs(LONG_PAUSE_NS)
                    .build());
            return event;
        }

        Event end(long endNs) {
            Event event = envelopes.next(endNs);
            event.setEnd(new RunEnd());
            return event;
        }
    }
}
