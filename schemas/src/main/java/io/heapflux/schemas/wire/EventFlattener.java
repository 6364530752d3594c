package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks events against {@link EventLimits} and fills {@link FlatEvent}s. Bytes and objects take the same way, so a
 * topic and a file cannot differ in what they accept or mean. Not thread-safe.
 */
public final class EventFlattener {
    private static final byte[] OWN_HEADER = SingleObjectHeader.of(Fingerprint.of(Event.getClassSchema()));

    private final EventWalk walk = new EventWalk();
    private final ArrayEncoder encoder = new ArrayEncoder();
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
        flatten(value, 0, value.length, into);
    }

    /** Reads a value where it lies in a heap buffer, which must stay as it is until the flat event is filled again. */
    public void flattenInPlace(@Nullable ByteBuffer value, FlatEvent into) {
        if (value == null) {
            throw new BadInputException("the record has no value");
        }
        flatten(value.array(), value.arrayOffset() + value.position(), value.arrayOffset() + value.limit(), into);
    }

    private void flatten(byte[] bytes, int start, int end, FlatEvent into) {
        requireSize(bytes, start, end, 0);
        int bodyStart = start + SingleObjectHeader.BYTES;
        if (bodyStart <= end && Arrays.equals(bytes, start, bodyStart, OWN_HEADER, 0, OWN_HEADER.length)) {
            fill(bytes, bodyStart, end, null, into);
        } else if (ConfluentHeader.begins(bytes, start, end)
                && decoder.isOwnSchema(ConfluentHeader.idAt(bytes, start))) {
            fill(bytes, start + ConfluentHeader.BYTES, end, null, into);
        } else {
            flatten(decoder.decode(Arrays.copyOfRange(bytes, start, end)), into);
        }
    }

    public void flatten(Event event, FlatEvent into) {
        encoder.write(OWN_HEADER, event);
        requireSize(encoder.bytes, 0, encoder.size, 0);
        fill(encoder.bytes, SingleObjectHeader.BYTES, encoder.size, event, into);
    }

    /** Flattens an event that the job made or has admitted before. A newer schema may have made it a little larger. */
    public FlatEvent flattenAdmitted(Event event) {
        FlatEvent flat = new FlatEvent();
        encoder.write(OWN_HEADER, event);
        fill(encoder.bytes, SingleObjectHeader.BYTES, encoder.size, event, flat);
        return flat;
    }

    /**
     * Reads the unframed event of this release's schema that begins at {@code offset}, and returns where it ends. The
     * block must stay as it is until the flat event is filled again.
     */
    public int flattenNext(byte[] block, int offset, int limit, FlatEvent into) {
        into.whole = null;
        into.decoder = decoder;
        walk.read(block, offset, limit, into);
        requireSize(block, offset, into.end, SingleObjectHeader.BYTES);
        return into.end;
    }

    private void fill(byte[] bytes, int start, int end, @Nullable Event whole, FlatEvent into) {
        into.whole = whole;
        into.decoder = decoder;
        walk.read(bytes, start, end, into);
        if (into.end != end) {
            throw new BadInputException("bytes follow the end of the Event");
        }
    }

    private static void requireSize(byte[] bytes, int start, int end, int headerBytes) {
        int size = headerBytes + end - start;
        if (size > EventLimits.MAX_EVENT_BYTES
                && headerBytes + EventLimits.countedBytes(bytes, start, end) > EventLimits.MAX_EVENT_BYTES) {
            throw new BadInputException(
                    "the record has " + size + " bytes, above the limit of " + EventLimits.MAX_EVENT_BYTES);
        }
    }
}
