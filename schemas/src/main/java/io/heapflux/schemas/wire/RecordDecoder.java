package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.results.WriterSchema;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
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

/** Reads values of one type from Avro's single-object encoding and from Confluent framing. Not thread-safe. */
public final class RecordDecoder<T extends HeapfluxRecord> {
    private final Class<T> type;
    private final Schema schema;
    private final SchemaStore otherVersions;
    private final SchemaIds registry;
    private final Map<Long, DatumReader<?>> readers = new HashMap<>();
    private final Map<Integer, DatumReader<?>> readersById = new HashMap<>();
    /** Unboxed, as every event is checked against them. A registry gives a new id for a mere change of comments. */
    private int[] ownIds = {};

    private @Nullable DatumReader<?> ownReader;
    private @Nullable BinaryDecoder in;

    /** Reads values that this release's schema wrote. */
    public RecordDecoder(Class<T> type) {
        this(type, new SchemaStore.Cache());
    }

    /** Also reads values whose writer schema the store knows. */
    public RecordDecoder(Class<T> type, SchemaStore otherVersions) {
        this(type, otherVersions, null);
    }

    /** Also reads Confluent framing, in any version that the registry has. */
    public RecordDecoder(Class<T> type, @Nullable SchemaRegistry registry) {
        this(type, new SchemaStore.Cache(), registry);
    }

    public RecordDecoder(Class<T> type, SchemaStore otherVersions, @Nullable SchemaIds registry) {
        this.registry = registry == null ? SchemaIds.NONE : registry;
        this.type = type;
        this.schema = SpecificData.getForClass(type).getSchema(type);
        this.otherVersions = otherVersions;
    }

    /**
     * Returns the record, or throws {@link BadInputException} with the reason why the bytes are not one. After a {@link
     * RegistryException}, try the same bytes again.
     */
    public T decode(byte @Nullable [] value) {
        if (value == null) {
            throw new BadInputException("the record has no value");
        }
        if (type == WriterSchema.class) {
            return type.cast(WriterSchemas.describe(value));
        }
        boolean confluent = ConfluentHeader.begins(value);
        DatumReader<?> reader = confluent
                ? readerForId(ConfluentHeader.idIn(value))
                : readerFor(SingleObjectHeader.fingerprintIn(value));
        int headerBytes = confluent ? ConfluentHeader.BYTES : SingleObjectHeader.BYTES;
        return read(reader, value, headerBytes, value.length);
    }

    /** Reads a value of this release's schema that has no header. */
    T decodeUnframed(byte[] bytes, int start, int end) {
        if (ownReader == null) {
            ownReader = readerOf(schema);
        }
        return read(ownReader, bytes, start, end);
    }

    private T read(DatumReader<?> reader, byte[] bytes, int start, int end) {
        in = DecoderFactory.get().binaryDecoder(bytes, start, end - start, in);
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

    /** Returns whether the id is known to stand for this release's encoding. It is known from its first decoding on. */
    boolean isOwnSchema(int id) {
        for (int own : ownIds) {
            if (own == id) {
                return true;
            }
        }
        return false;
    }

    private DatumReader<?> readerForId(int id) {
        return readersById.computeIfAbsent(id, unused -> {
            Schema writer = registry.schemaOf(id);
            if (Fingerprint.of(writer) == Fingerprint.of(schema)) {
                ownIds = Arrays.copyOf(ownIds, ownIds.length + 1);
                ownIds[ownIds.length - 1] = id;
            }
            return readerOf(writer);
        });
    }

    private DatumReader<?> readerOf(Schema writer) {
        return new SpecificDatumReader<T>(writer, schema, SpecificData.getForClass(type));
    }

    private DatumReader<?> readerFor(long fingerprint) {
        return readers.computeIfAbsent(fingerprint, unused -> {
            Schema writer =
                    fingerprint == Fingerprint.of(schema) ? schema : otherVersions.findByFingerprint(fingerprint);
            if (writer == null) {
                throw new BadInputException("written with the unknown schema " + Fingerprint.toHex(fingerprint));
            }
            return readerOf(writer);
        });
    }
}
