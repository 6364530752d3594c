package io.heapflux.readers;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the runs of one reading instances that a person can tell apart, unless the user has named them all. */
final class RunNames {
    private final ReadOptions options;

    /** By service and instance. */
    private final Map<List<String>, Integer> runs = new HashMap<>();

    RunNames(ReadOptions options) {
        this.options = options;
    }

    /**
     * Names the run if the event is its start, and returns the event.
     *
     * @param log what tells the run's log from the others, if there are any
     */
    Event name(Event event, @Nullable String log) {
        RunStart start = event.getStart();
        if (start == null || options.instance() != null) {
            return event;
        }
        String instance = start.getInstance() == null && options.service() != null ? log : start.getInstance();
        int number = runs.merge(List.of(event.getService(), instance == null ? "" : instance), 1, Integer::sum);
        if (number > 1) {
            instance = (instance == null ? "" : instance + ", ") + "run " + number;
        }
        start.setInstance(instance);
        return event;
    }
}
