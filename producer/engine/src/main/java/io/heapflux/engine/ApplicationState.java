package io.heapflux.engine;

import io.heapflux.schemas.events.AppState;

/** What the embedder has said about its application. Written under the heap's lock; a shared heap reads it too. */
final class ApplicationState {
    volatile boolean background;
    volatile boolean sensitive;
    volatile boolean startingUp;
    volatile boolean idle;

    /** Whether latency matters so much that no collection should start just because a limit was passed. */
    boolean holdsBackCollections() {
        return sensitive || startingUp;
    }

    AppState describe(GcReason reason) {
        return new AppState(background, holdsBackCollections(), reason.isIdle(), startingUp);
    }
}
