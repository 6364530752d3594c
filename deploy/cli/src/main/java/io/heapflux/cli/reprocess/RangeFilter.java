package io.heapflux.cli.reprocess;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Cuts a time range out of stored events, as runs that stand on their own. It changes the events that it is given. */
public final class RangeFilter implements Consumer<Event> {
    private final Function<Event, TimeRange> rangeOfRun;
    private final Consumer<Event> sink;
    private final Map<String, RunCut> runs = new HashMap<>();
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvent scratch = new FlatEvent();

    public RangeFilter(TimeRange range, Consumer<Event> sink) {
        this(first -> range, sink);
    }

    /** Gives each run a range of its own, by its first event. */
    public RangeFilter(Function<Event, TimeRange> rangeOfRun, Consumer<Event> sink) {
        this.rangeOfRun = rangeOfRun;
        this.sink = sink;
    }

    @Override
    public void accept(Event event) {
        // A marker repeats a sequence number of the old numbering.
        if (event.getIdle() == null && isValid(event)) {
            runs.computeIfAbsent(event.getRun(), run -> new RunCut(rangeOfRun.apply(event), sink))
                    .accept(event);
        }
    }

    /** The job made such an event a dead letter, so it must not take a valid one's number. */
    private boolean isValid(Event event) {
        try {
            flattener.flatten(event, scratch);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
