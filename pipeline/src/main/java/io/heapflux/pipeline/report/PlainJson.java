package io.heapflux.pipeline.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/** Avro records as plain JSON: optional fields are the value or null, enums are text, and bytes are Base64. */
public final class PlainJson {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    /** Encoded once, since names are most of a record's text. */
    private static final ClassValue<SerializedString[]> FIELD_NAMES = new ClassValue<>() {
        @Override
        protected SerializedString[] computeValue(Class<?> type) {
            return SpecificData.getForClass(type).getSchema(type).getFields().stream()
                    .map(field -> new SerializedString(field.name()))
                    .toArray(SerializedString[]::new);
        }
    };

    private PlainJson() {}

    /** Returns a generator that puts nothing between top-level values and leaves the stream open. */
    public static JsonGenerator generator(OutputStream out) throws IOException {
        return FACTORY.createGenerator(out).setRootValueSeparator(null);
    }

    public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Long || value instanceof Integer) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof HeapfluxRecord record) {
            json.writeStartObject();
            SerializedString[] names = FIELD_NAMES.get(record.getClass());
            for (int i = 0; i < names.length; i++) {
                json.writeFieldName(names[i]);
                write(json, record.get(i));
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> entries) {
            writeSorted(json, entries);
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            json.writeBinary(bytes);
        } else {
            json.writeString(value.toString());
        }
    }

    /** Avro keeps no order in maps, and the same record should print alike from a topic and from a replay. */
    private static void writeSorted(JsonGenerator json, Map<?, ?> entries) throws IOException {
        json.writeStartObject();
        for (String key :
                entries.keySet().stream().map(Object::toString).sorted().toList()) {
            json.writeFieldName(key);
            write(json, entries.get(key));
        }
        json.writeEndObject();
    }
}
