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

/** The real events that benchmarks send again under other run ids. */
public final class SourceEvents {
    private SourceEvents() {}

    /** Returns a whole run of a steady engine heap, stopped once it had sent so many events. */
    public static List<Event> ofEngine(int count) {
        List<Event> events = new ArrayList<>();
        WorkloadRunner.run(
                new WorkloadSettings(Workload.STEADY, 1, "engine", "heap", Map.of(), null, true, Duration.ZERO),
                events::add,
                () -> events.size() >= count);
        return events;
    }

    public static List<Event> ofG1Log(long logBytes) throws IOException, InterruptedException {
        List<Event> events = new ArrayList<>();
        Inputs.open(List.of(G1Log.ofSize(logBytes).toString()), InputStream.nullInputStream())
                .read(new ReadOptions(null, null, Map.of(), null), events::add, bytes -> {});
        return events;
    }
}
