package io.heapflux.readers.hotspot;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;

/** Where the events of concurrent cycles go. Times are nanoseconds since the epoch, or {@link Position#NONE}. */
public interface CycleOutput {
    /** Returns when what the current line reports ended. */
    long nowNs();

    void add(GcCollection collection, long endNs, Origin origin);

    /** Adds a pause that ends now. */
    void add(Pause pause, Line line);
}
