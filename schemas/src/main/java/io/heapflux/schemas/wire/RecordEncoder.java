package io.heapflux.schemas.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes any heapflux record in Avro's single-object encoding. One from {@link SchemaRegistry#register} writes the
 * registered types in Confluent framing. Not thread-safe.
 */
public final class RecordEncoder {
    private static final byte[] NO_HEADER = {};

    private final ArrayEncoder encoder = new ArrayEncoder();
    private final Map<Class<?>, byte[]> headers = new HashMap<>();

    public RecordEncoder() {}

    RecordEncoder(Map<Class<?>, Integer> registryIds) {
        registryIds.forEach((type, id) -> headers.put(type, ConfluentHeader.of(id)));
    }

    /** Returns the record without a header, as a container file holds it. The bytes are good until the next call. */
    public ByteBuffer encodeUnframed(HeapfluxRecord record) {
        encoder.write(NO_HEADER, record);
        return ByteBuffer.wrap(encoder.bytes, 0, encoder.size);
    }

    public byte[] encode(HeapfluxRecord record) {
        byte[] header = headers.get(record.getClass());
        if (header == null) {
            header = SingleObjectHeader.of(Fingerprint.of(record.getSchema()));
            headers.put(record.getClass(), header);
        }
        encoder.write(header, record);
        return Arrays.copyOf(encoder.bytes, encoder.size);
    }
}
