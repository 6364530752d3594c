package io.heapflux.pipeline.web;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.pipeline.report.PlainJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The data of a page, as a tree that {@link PlainJson} can write. */
public final class Json {
    private final Map<String, @Nullable Object> fields = new HashMap<>();

    public Json put(String name, @Nullable Object value) {
        fields.put(name, plain(value));
        return this;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Json::plain).toList();
        }
        return value instanceof Json object ? object.fields : value;
    }

    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = PlainJson.generator(bytes)) {
            PlainJson.write(json, fields);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return bytes.toByteArray();
    }
}
