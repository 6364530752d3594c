package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventBlock;
import io.heapflux.schemas.log.EventSink;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends the events of files through the stages, with no broker. */
public final class Replay implements EventSink {
    /** Small enough that a batch stays in the processor's cache through all stages. */
    private static final int BATCH_EVENTS = 256;

    /** A flat event can be twenty times its bytes. Avro ends a block at 64 KB unless it is told otherwise. */
    private static final int MAX_WALKED_EVENTS = 8192;

    private final RunTable runs;
    private final StageFeed stages = new StageFeed();
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvents batch = new FlatEvents();
    private final Consumer<Results> sink;
    private final ReplayedServices services;
    private boolean periodicSummaries = true;
    private long invalidEvents;
    private String firstInvalid = "";

    public Replay(Consumer<Results> sink) {
        this(StageSettings.DEFAULT, sink);
    }

    public Replay(StageSettings settings, Consumer<Results> sink) {
        this.runs = new RunTable(settings);
        this.services = new ReplayedServices(settings);
        this.sink = sink;
    }

    /** Returns a replay for a sink that keeps only each run's last summary. On a log of days the others are costly. */
    public static Replay toLastSummaries(StageSettings settings, Consumer<Results> sink) {
        Replay replay = new Replay(settings, sink);
        replay.periodicSummaries = false;
        return replay;
    }

    @Override
    public void accept(Event event) {
        try {
            flattener.flatten(event, batch.spare());
        } catch (BadInputException e) {
            noteInvalid(event.getSequence(), String.valueOf(e.getMessage()));
            return;
        }
        if (batch.keepSpare() == BATCH_EVENTS) {
            flush();
        }
    }

    /** Only decoding tells a corrupt block, which is an error, from an event past a limit, which is left out. */
    @Override
    public void acceptBlock(EventBlock block) {
        int before = batch.kept().size();
        if (block.count() > MAX_WALKED_EVENTS || !walk(block)) {
            batch.truncate(before);
            block.decode().forEach(this);
        }
        while (batch.kept().size() >= BATCH_EVENTS) {
            flush();
        }
    }

    /** Adds the block's events to the batch, and returns whether it holds just those and all are valid. */
    private boolean walk(EventBlock block) {
        int position = 0;
        try {
            for (long left = block.count(); left > 0; left--) {
                position = flattener.flattenNext(block.bytes(), position, block.length(), batch.spare());
                batch.keepSpare();
            }
        } catch (BadInputException e) {
            return false;
        }
        return position == block.length();
    }

    /** Ends the input, which is an idle marker for each run that has not ended. Returns those markers. */
    public List<Event> finish() {
        flush();
        List<Event> markers = runs.idleMarkers();
        markers.forEach(this);
        flush();
        sink.accept(services.finish(id -> {
            RunState run = runs.find(id);
            return run == null || run.ended;
        }));
        return markers;
    }

    /** Returns sentences on what was left out, such as the events that the job would have made dead letters. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(services.notes());
        if (invalidEvents > 0) {
            notes.add(invalidEvents + " events are not valid and were left out. The first: " + firstInvalid + ".");
        }
        return notes;
    }

    private void flush() {
        List<FlatEvent> events = batch.kept().subList(0, Math.min(batch.kept().size(), BATCH_EVENTS));
        Results results = stages.process(new Batch(runs, events, periodicSummaries));
        results.refusals().forEach(each -> noteInvalid(events.get(each.place()).sequence, each.reason()));
        services.add(results);
        sink.accept(results);
        batch.drop(events.size());
    }

    private void noteInvalid(long sequence, String reason) {
        if (invalidEvents++ == 0) {
            firstInvalid = "in event " + sequence + " of its run, " + reason;
        }
    }
}
