package io.heapflux.cli.reprocess;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.function.Predicate;

/** Accepts the events that are within the job's limits. For one thread. */
final class ValidEvents implements Predicate<Event> {
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvent scratch = new FlatEvent();

    @Override
    public boolean test(Event event) {
        try {
            flattener.flatten(event, scratch);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
