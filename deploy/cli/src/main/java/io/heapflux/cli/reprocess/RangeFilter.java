package io.heapflux.cli.reprocess;

import io.heapflux.schemas.events.Event;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Cuts a time range out of stored events, as runs that stand on their own. It changes the events that it is given. */
public final class RangeFilter implements Consumer<Event> {
    private final Function<Event, TimeRange> rangeOfRun;
    private final Consumer<Event> sink;
    private final Map<String, RunCut> runs = new HashMap<>();
    /** The job made any other event a dead letter, so it must not take a valid one's number. */
    private final Predicate<Event> isValid = new ValidEvents();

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
        if (event.getIdle() == null && isValid.test(event)) {
            runs.computeIfAbsent(event.getRun(), run -> new RunCut(rangeOfRun.apply(event), sink))
                    .accept(event);
        }
    }
}
