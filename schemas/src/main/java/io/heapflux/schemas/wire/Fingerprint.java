package io.heapflux.schemas.wire;

import java.util.HexFormat;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/** The CRC-64-AVRO fingerprint by which a single-object header names its writer schema. */
public final class Fingerprint {
    private Fingerprint() {}

    public static long of(Schema schema) {
        return SchemaNormalization.parsingFingerprint64(schema);
    }

    /** Returns 16 hex digits in the header's byte order, which is little-endian. */
    public static String toHex(long fingerprint) {
        return HexFormat.of().toHexDigits(Long.reverseBytes(fingerprint));
    }
}
