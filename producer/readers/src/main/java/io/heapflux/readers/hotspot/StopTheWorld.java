package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the event of a collection that is done wholly inside a pause. */
public final class StopTheWorld {
    private StopTheWorld() {}

    /** Returns it without sizes, phases or failures. The id may be {@code NONE}. */
    public static GcCollection collection(
            GcKind kind, String name, long gcId, @Nullable String cause, long durationNs) {
        GcCollection collection = new GcCollection();
        collection.setKind(kind);
        collection.setName(name);
        collection.setGcId(gcId == NONE ? null : gcId);
        collection.setCause(cause);
        collection.setBlocking(true);
        collection.setDurationNs(durationNs);
        collection.setPauseNs(durationNs);
        collection.setSpaces(List.of());
        collection.setPhases(List.of());
        collection.setFailures(List.of());
        return collection;
    }
}
