package io.heapflux.schemas.log;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;

/**
 * One block of an event log in this release's schema, which nobody has checked yet. Any thread may use it, and it never
 * changes.
 */
public interface EventBlock {
    /** Returns the unframed events, which end at {@link #length}. */
    byte[] bytes();

    int length();

    /** Returns how many events the block claims to hold. */
    long count();

    /** Returns the events, or throws the {@link BadInputException} that says where the log is corrupt. */
    Iterable<Event> decode();
}
