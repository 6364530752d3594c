package io.heapflux.engine;

import io.heapflux.schemas.events.GcKind;

/** What a collection collects. */
public enum GcType {
    /** The young generation. */
    YOUNG("HPP YoungGC", GcKind.young),

    /** Both generations, in one pause. It leaves exactly the reachable objects. */
    OLD("HPP OldGC", GcKind.full);

    private final String arkName;
    private final GcKind kind;

    GcType(String arkName, GcKind kind) {
        this.arkName = arkName;
        this.kind = kind;
    }

    String arkName() {
        return arkName;
    }

    GcKind kind() {
        return kind;
    }
}
