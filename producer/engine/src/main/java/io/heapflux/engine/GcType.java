package io.heapflux.engine;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.util.List;

/** What a collection collects. */
public enum GcType {
    /** The young generation. */
    YOUNG("HPP YoungGC", GcKind.young),

    /** Both generations. On request it runs in one pause and leaves exactly the reachable objects. */
    OLD("HPP OldGC", GcKind.old),

    /** The same, and it packs the old space and gives the regions that this empties back to the host. */
    COMPRESS("CompressGC", GcKind.full),

    /** The shared heap, by marking and sweeping. */
    SHARED("SharedGC", GcKind.shared),

    /** The same, and it empties the sparse runs of slots. */
    SHARED_PARTIAL("SharedPartialGC", GcKind.shared),

    /** The same, and it empties the sparse regions too. */
    SHARED_COMPRESS("SharedCompressGC", GcKind.shared);

    private final String arkName;
    private final GcKind kind;

    GcType(String arkName, GcKind kind) {
        this.arkName = arkName;
        this.kind = kind;
    }

    boolean isShared() {
        return kind == GcKind.shared;
    }

    /** Begins the record of a collection of this type. */
    GcCollection describe(long gcId, GcReason reason, AppState state) {
        GcCollection collection = new GcCollection();
        collection.setKind(kind);
        collection.setName(arkName);
        collection.setGcId(gcId);
        collection.setCause(reason.cause());
        collection.setAppState(state);
        collection.setFailures(List.of());
        return collection;
    }
}
