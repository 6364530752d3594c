package io.heapflux.schemas.wire;

import io.heapflux.schemas.events.Event;
import org.jspecify.annotations.Nullable;

/** Holds on to an event as its bytes, for the latest of many events of which few are ever looked at. */
public final class KeptEvent {
    private byte @Nullable [] bytes;
    private @Nullable RecordDecoder<Event> decoder;
    private @Nullable Event whole;

    public KeptEvent(@Nullable Event event) {
        whole = event;
    }

    public void keep(FlatEvent event) {
        bytes = event.bytes;
        decoder = event.decoder;
        whole = event.whole;
    }

    /** Decodes it each time, as its objects are several times its bytes. Call it on the thread that kept it. */
    public @Nullable Event get() {
        return whole != null || decoder == null ? whole : decoder.decode(bytes);
    }
}
