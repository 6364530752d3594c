package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.results.WriterSchema;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.message.SchemaStore;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.jspecify.annotations.Nullable;

/** Reads values of one type from Avro's single-object encoding. Not thread-safe. */
public final class RecordDecoder<T extends HeapfluxRecord> {
    private final Class<T> type;
    private final Schema schema;
    private final SchemaStore otherVersions;
    private final Map<Long, DatumReader<?>> readers = new HashMap<>();
    private @Nullable BinaryDecoder in;

    /** Reads values that this release's schema wrote. */
    public RecordDecoder(Class<T> type) {
        this(type, new SchemaStore.Cache());
    }

    /** Also reads values whose writer schema the store knows. */
    public RecordDecoder(Class<T> type, SchemaStore otherVersions) {
        this.type = type;
        this.schema = SpecificData.getForClass(type).getSchema(type);
        this.otherVersions = otherVersions;
    }

    /** Returns the record, or throws {@link BadInputException} with the reason why the bytes are not one. */
    public T decode(byte @Nullable [] value) {
        if (value == null) {
            throw new BadInputException("the record has no value");
        }
        if (type == WriterSchema.class) {
            return type.cast(WriterSchemas.describe(value));
        }
        DatumReader<?> reader = readerFor(SingleObjectHeader.fingerprintIn(value));
        in = DecoderFactory.get()
                .binaryDecoder(value, SingleObjectHeader.BYTES, value.length - SingleObjectHeader.BYTES, in);
        try {
            Object record = reader.read(null, in);
            if (!in.isEnd()) {
                throw new BadInputException("bytes follow the end of the " + schema.getName());
            }
            return type.cast(record);
        } catch (EOFException e) {
            throw new BadInputException("the " + schema.getName() + " is cut short", e);
        } catch (StackOverflowError e) {
            throw new BadInputException("the record nests too deeply", e);
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Avro answers damaged bytes with many kinds of unchecked exception.
            throw new BadInputException("not a valid " + schema.getName() + ": " + e.getMessage(), e);
        }
    }

    private DatumReader<?> readerFor(long fingerprint) {
        return readers.computeIfAbsent(fingerprint, unused -> {
            Schema writer =
                    fingerprint == Fingerprint.of(schema) ? schema : otherVersions.findByFingerprint(fingerprint);
            if (writer == null) {
                throw new BadInputException("written with the unknown schema " + Fingerprint.toHex(fingerprint));
            }
            return new SpecificDatumReader<T>(writer, schema, SpecificData.getForClass(type));
        });
    }
}
