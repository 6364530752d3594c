package io.heapflux.bench;

import io.heapflux.engine.workload.Workload;
import io.heapflux.engine.workload.WorkloadRunner;
import io.heapflux.engine.workload.WorkloadSettings;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Real events under many run ids: half of the runs repeat a steady engine heap, and half a real G1 log. */
final class FleetEvents {
    private static final long LOG_BYTES_PER_EVENT = 2000;

    private final List<List<Event>> sources;
    private final int eventsPerRun;

    FleetEvents(int eventsPerRun) throws IOException, InterruptedException {
        this.eventsPerRun = eventsPerRun;
        List<Event> engine = new ArrayList<>();
        WorkloadRunner.run(
                new WorkloadSettings(Workload.STEADY, 1, "engine", "heap", Map.of(), null, true, Duration.ZERO),
                engine::add,
                () -> engine.size() >= eventsPerRun);
        List<Event> logged = new ArrayList<>();
        String log = G1Log.ofSize(eventsPerRun * LOG_BYTES_PER_EVENT).toString();
        Inputs.open(List.of(log), InputStream.nullInputStream())
                .read(new ReadOptions(null, null, Map.of(), null), logged::add, bytes -> {});
        sources = List.of(engine, logged);
    }

    /** Hands over one event of each run in turn, so that no run's state stays warm. */
    void emit(int runs, Consumer<Event> sink) {
        Random random = new Random(1);
        List<String> ids = Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()).toString())
                .limit(runs)
                .toList();
        for (int i = 0; i < eventsPerRun; i++) {
            for (int run = 0; run < runs; run++) {
                Event event = copyOf(sources.get(run % sources.size()).get(i));
                event.setRun(ids.get(run));
                event.setService("service-" + run % 50);
                sink.accept(event);
            }
        }
    }

    private static Event copyOf(Event event) {
        Event copy = new Event();
        event.getSchema().getFields().forEach(field -> copy.put(field.pos(), event.get(field.pos())));
        return copy;
    }
}
