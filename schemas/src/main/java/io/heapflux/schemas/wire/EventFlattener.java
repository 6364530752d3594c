package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import org.jspecify.annotations.Nullable;

/**
 * Checks events against {@link EventLimits} and fills {@link FlatEvent}s. Bytes and objects take the same way, so a
 * topic and a file cannot differ in what they accept or mean. Not thread-safe.
 */
public final class EventFlattener {
    private static final long OWN_FINGERPRINT = Fingerprint.of(Event.getClassSchema());

    private final EventWalk walk = new EventWalk();
    private final RecordEncoder encoder = new RecordEncoder();
    private final RecordDecoder<Event> decoder;

    public EventFlattener() {
        this(new RecordDecoder<>(Event.class));
    }

    /** The decoder resolves other schema versions, and builds whole events on request. */
    public EventFlattener(RecordDecoder<Event> decoder) {
        this.decoder = decoder;
    }

    /** Reads a value of the events topic, or throws {@link BadInputException} with the reason why it is not valid. */
    public void flatten(byte @Nullable [] value, FlatEvent into) {
        if (value == null) {
            throw new BadInputException("the record has no value");
        }
        requireSize(value.length);
        boolean confluent = ConfluentHeader.begins(value);
        if (confluent
                ? decoder.isOwnSchema(ConfluentHeader.idIn(value))
                : SingleObjectHeader.fingerprintIn(value) == OWN_FINGERPRINT) {
            fill(value, confluent ? ConfluentHeader.BYTES : SingleObjectHeader.BYTES, null, into);
        } else {
            flatten(decoder.decode(value), into);
        }
    }

    public void flatten(Event event, FlatEvent into) {
        byte[] value = encoder.encode(event);
        requireSize(value.length);
        fill(value, SingleObjectHeader.BYTES, event, into);
    }

    /**
     * Reads the unframed event of this release's schema that begins at {@code offset}, and returns where it ends. The
     * block must stay as it is until the flat event is filled again.
     */
    public int flattenNext(byte[] block, int offset, int limit, FlatEvent into) {
        into.whole = null;
        into.decoder = decoder;
        walk.read(block, offset, limit, into);
        requireSize(SingleObjectHeader.BYTES + into.end - offset);
        return into.end;
    }

    private void fill(byte[] value, int headerBytes, @Nullable Event whole, FlatEvent into) {
        into.whole = whole;
        into.decoder = decoder;
        walk.read(value, headerBytes, value.length, into);
        if (into.end != value.length) {
            throw new BadInputException("bytes follow the end of the Event");
        }
    }

    private static void requireSize(int bytes) {
        if (bytes > EventLimits.MAX_EVENT_BYTES) {
            throw new BadInputException(
                    "the record has " + bytes + " bytes, above the limit of " + EventLimits.MAX_EVENT_BYTES);
        }
    }
}
