package io.heapflux.schemas.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Writes any heapflux record in Avro's single-object encoding. One from {@link SchemaRegistry#register} writes the
 * registered types in Confluent framing. Not thread-safe.
 */
public final class RecordEncoder {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
    private final Map<Class<?>, byte[]> headers = new HashMap<>();

    public RecordEncoder() {}

    RecordEncoder(Map<Class<?>, Integer> registryIds) {
        registryIds.forEach((type, id) -> headers.put(type, ConfluentHeader.of(id)));
    }

    public byte[] encode(HeapfluxRecord record) {
        byte[] header = headers.get(record.getClass());
        if (header == null) {
            header = SingleObjectHeader.of(Fingerprint.of(record.getSchema()));
            headers.put(record.getClass(), header);
        }
        try {
            // Clears what a record with a missing field left behind.
            encoder.flush();
            bytes.reset();
            encoder.writeFixed(header);
            record.customEncode(encoder);
            encoder.flush();
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return bytes.toByteArray();
    }
}
