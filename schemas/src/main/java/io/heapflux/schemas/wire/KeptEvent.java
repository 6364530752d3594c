package io.heapflux.schemas.wire;

import io.heapflux.schemas.events.Event;
import org.jspecify.annotations.Nullable;

/** Holds on to an event as its bytes, for the latest of many events of which few are ever looked at. */
public final class KeptEvent {
    private byte[] bytes = {};
    private int length;
    private @Nullable RecordDecoder<Event> decoder;
    private @Nullable Event whole;

    public KeptEvent(@Nullable Event event) {
        whole = event;
    }

    /** Copies the bytes, as the event's own may be part of a large block that is used again. */
    @SuppressWarnings("ReferenceEquality")
    public void keep(FlatEvent event) {
        // A needless store of a reference would make the next young collection scan this object.
        if (whole != event.whole || decoder != event.decoder) {
            whole = event.whole;
            decoder = event.decoder;
        }
        if (whole == null) {
            length = event.end - event.start;
            if (bytes.length < length) {
                bytes = new byte[length + length / 8];
            }
            System.arraycopy(event.bytes, event.start, bytes, 0, length);
        }
    }

    /** Decodes it each time, as its objects are several times its bytes. Call it on the thread that kept it. */
    public @Nullable Event get() {
        return whole != null || decoder == null ? whole : decoder.decodeUnframed(bytes, 0, length);
    }
}
