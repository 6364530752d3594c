package io.heapflux.cli;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import java.util.function.Consumer;

/** Synthetic runs with a collection of 2 ms every second, and one long pause where a test wants it. */
final class PlantedRun {
    static final String MARKUP = "</script><!--<img src=x onerror=alert(1)>&amp;";

    private final RunEvents events;
    private final Consumer<Event> sink;
    private long nowMs;

    PlantedRun(String service, String instance, long startMs, boolean imported, Consumer<Event> sink) {
        this.sink = sink;
        events = new RunEvents(instance + "-id", service, "hotspot");
        nowMs = startMs;
        Event start = events.next(nowMs * 1_000_000);
        start.setStart(RunStart.newBuilder()
                .setInstance(instance)
                .setImported(imported)
                .build());
        sink.accept(start);
    }

    PlantedRun calm(int seconds) {
        for (int i = 0; i < seconds; i++) {
            pause(2);
        }
        return this;
    }

    PlantedRun pause(long ms) {
        nowMs += 1000;
        Event event = events.next(nowMs * 1_000_000);
        event.setCollection(GcCollection.newBuilder()
                .setKind(GcKind.young)
                .setCause(MARKUP)
                .setBlocking(true)
                .setDurationNs(ms * 1_000_000)
                .setPauseNs(ms * 1_000_000)
                .setHeap(new Usage(60L << 20, 10L << 20, 128L << 20, 128L << 20))
                .build());
        sink.accept(event);
        return this;
    }
}
