package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes C3 01 and a little-endian schema fingerprint, which precede a value in single-object encoding. */
final class SingleObjectHeader {
    static final int BYTES = 10;
    private static final short MARKER = 0x01C3;

    private SingleObjectHeader() {}

    static byte[] of(long fingerprint) {
        return ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(MARKER)
                .putLong(fingerprint)
                .array();
    }

    static long fingerprintIn(byte[] value) {
        ByteBuffer header = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
        if (value.length < BYTES || header.getShort(0) != MARKER) {
            throw new BadInputException("neither in Avro's single-object encoding nor in Confluent framing");
        }
        return header.getLong(Short.BYTES);
    }
}
