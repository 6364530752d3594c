package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.results.WriterSchema;
import org.apache.avro.Schema;

/** The records of the schemas topic. They are plain JSON, since a reader must get its first schema from somewhere. */
public final class WriterSchemas {
    private WriterSchemas() {}

    public static byte[] keyOf(Schema schema) {
        return Fingerprint.toHex(Fingerprint.of(schema)).getBytes(UTF_8);
    }

    public static byte[] valueOf(Schema schema) {
        return schema.toString().getBytes(UTF_8);
    }

    /** Returns the schema in a value, or throws {@link BadInputException}. */
    public static Schema parse(byte[] value) {
        try {
            return new Schema.Parser().parse(new String(value, UTF_8));
        } catch (RuntimeException e) {
            // Avro answers a malformed schema with many kinds of unchecked exception.
            throw new BadInputException("not an Avro schema in JSON", e);
        }
    }

    static WriterSchema describe(byte[] value) {
        Schema schema = parse(value);
        return new WriterSchema(Fingerprint.toHex(Fingerprint.of(schema)), schema.getFullName(), schema.toString());
    }
}
