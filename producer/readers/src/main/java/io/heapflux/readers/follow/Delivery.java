package io.heapflux.readers.follow;

import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.List;

/** Where a follower's events go. */
public interface Delivery {
    /** Returns once they are safely stored, however long that takes. */
    void deliver(List<Event> events) throws IOException, InterruptedException;
}
