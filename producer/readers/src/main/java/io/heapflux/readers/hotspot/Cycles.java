package io.heapflux.readers.hotspot;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;

/** Follows the concurrent cycles of one collector through a run. */
interface Cycles {
    /** Takes the end of a pause inside a cycle. */
    void pause(Line line, long gcId, Title title, Figures figures);

    /** Takes the end of a concurrent phase. */
    void phase(Line line, long gcId, Title title, Figures figures);

    /** Takes a cycle's own first or last line, and returns whether it was understood. */
    default boolean boundary(Line line, long gcId, Title title, Figures figures) {
        return false;
    }

    /** Returns whether the line, which has a GC id and no title, was this collector's. */
    default boolean detail(Line line, long gcId, int message) {
        return false;
    }

    /** Sees a stop-the-world collection before it is sent, and may add to it. */
    default void beforeCollection(Title title, GcCollection collection) {}

    /** Sends what is left once the run is known to be over. */
    default void finish() {}
}
