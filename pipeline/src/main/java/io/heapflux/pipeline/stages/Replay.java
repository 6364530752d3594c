package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends the events of files through the stages, with no broker. */
public final class Replay implements Consumer<Event> {
    /** Small enough that a batch stays in the processor's cache through all stages. */
    private static final int BATCH_EVENTS = 256;

    private final RunTable runs = new RunTable();
    private final StageFeed stages = new StageFeed();
    private final List<Event> batch = new ArrayList<>(BATCH_EVENTS);
    private final Consumer<Results> sink;

    public Replay(Consumer<Results> sink) {
        this.sink = sink;
    }

    @Override
    public void accept(Event event) {
        batch.add(event);
        if (batch.size() == BATCH_EVENTS) {
            flush();
        }
    }

    /** Ends the input, which is an idle marker for each run that has not ended. Returns those markers. */
    public List<Event> finish() {
        flush();
        List<Event> markers = runs.idleMarkers();
        markers.forEach(this);
        flush();
        return markers;
    }

    private void flush() {
        sink.accept(stages.process(new Batch(runs, batch)));
        batch.clear();
    }
}
