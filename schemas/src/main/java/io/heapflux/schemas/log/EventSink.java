package io.heapflux.schemas.log;

import io.heapflux.schemas.events.Event;
import java.util.function.Consumer;

/** A consumer of events that also takes them still encoded, which spares building their objects. */
public interface EventSink extends Consumer<Event> {
    void acceptBlock(EventBlock block);
}
