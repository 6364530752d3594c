package io.heapflux.bench;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Real events under many run ids: half of the runs repeat a steady engine heap, and half a real G1 log. Each run joins
 * its source at another point, since neighbours with the same figures would compress as no fleet's do. Their times are
 * moved to start together, as a fleet's runs share one clock.
 */
public final class FleetEvents {
    private static final long LOG_BYTES = 20_000_000;
    private static final int ENGINE_EVENTS = 20_000;

    private final List<List<Event>> sources;
    private final int eventsPerRun;

    public FleetEvents(int eventsPerRun) throws IOException, InterruptedException {
        this.eventsPerRun = eventsPerRun;
        sources = List.of(SourceEvents.ofEngine(ENGINE_EVENTS), SourceEvents.ofG1Log(LOG_BYTES));
    }

    /** Hands over one event of each run in turn, so that no run's state stays warm. */
    public void emit(int runs, Consumer<Event> sink) {
        Random random = new Random(1);
        List<Run> fleet = IntStream.range(0, runs)
                .mapToObj(i -> new Run(i, sources.get(i % sources.size()), random))
                .toList();
        for (int sequence = 0; sequence < eventsPerRun; sequence++) {
            for (Run run : fleet) {
                sink.accept(run.event(sequence));
            }
        }
    }

    private final class Run {
        private final String id;
        private final String service;
        private final List<Event> source;
        private final int skipped;

        Run(int number, List<Event> source, Random random) {
            this.id = new UUID(random.nextLong(), random.nextLong()).toString();
            this.service = "service-" + number % 50;
            this.source = source;
            // A source's last events end its run.
            this.skipped = random.nextInt(source.size() - eventsPerRun - 2);
        }

        Event event(int sequence) {
            Event original = source.get(sequence == 0 ? 0 : skipped + sequence);
            Event event = new Event();
            original.getSchema().getFields().forEach(field -> event.put(field.pos(), original.get(field.pos())));
            event.setRun(id);
            event.setService(service);
            event.setSequence(sequence);
            event.setEndNs(timeOf(skipped + sequence) - timeOf(skipped) + timeOf(0));
            return event;
        }

        private long timeOf(int index) {
            return requireNonNull(source.get(index).getEndNs());
        }
    }
}
