package io.heapflux.readers.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in JSON that comes in pieces, be it one object a line or one document of any size. A record is
 * an outermost value or an element of an array, with the fields of all the objects inside it.
 */
final class JsonRecords {
    private static final int MAX_CACHED_NAMES = 4096;
    private static final int MAX_STRING_LENGTH = 8 * Lines.MAX_LINE_BYTES;
    private static final int MIN_GC_LINE_LENGTH = 16;
    private static final byte[] LINE_BREAK = {'\n'};
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_STRING_LENGTH)
                    .build())
            .build();

    /** An open object or array. */
    private static final class Level {
        final boolean isArray;
        final boolean isRecord;
        final String name;
        final ExportRecord record;
        int elements;

        /** CloudWatch's query results name a field in one value and give it in the next. */
        String announcedField = "";

        Level(boolean isArray, boolean isRecord, String name, ExportRecord record) {
            this.isArray = isArray;
            this.isRecord = isRecord;
            this.name = name;
            this.record = record;
        }
    }

    private final Predicate<String> isGcText;
    private final Consumer<ExportRecord> sink;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final Map<String, Map<String, Optional<Field.Name>>> names = new HashMap<>();

    /** The journal gives a message with control characters as an array of its bytes. */
    private final ByteArrayOutputStream messageBytes = new ByteArrayOutputStream();

    private int cachedNames;
    private String fieldName = "";
    private @Nullable String fieldWithGcText;
    private @Nullable JsonParser parser;
    private @Nullable ExportRecord outer;

    JsonRecords(Predicate<String> isGcText, Consumer<ExportRecord> sink) {
        this.isGcText = isGcText;
        this.sink = sink;
    }

    /** Returns whether an object, or an array of objects or of strings, seems to begin at an index. */
    static boolean beginAt(Line line, int index) {
        int first = line.at(index);
        if (first != '{' && first != '[') {
            return false;
        }
        int next = line.at(line.skipSpaces(index + 1));
        return next == '"' || next == '\r' || next == 0 || (first == '[' && next == '{');
    }

    boolean isInsideValue() {
        return !levels.isEmpty();
    }

    /** Reads the message of a record as records in turn, and returns whether it is JSON. */
    boolean readMessageOf(ExportRecord record, String message) {
        outer = record;
        boolean whole = read(Line.of(message), true) && !isInsideValue();
        if (!whole) {
            reset();
        }
        return whole;
    }

    /** Takes the next piece. If that is not JSON, it gives up the open values and returns false. */
    boolean read(Line piece, boolean endsLine) {
        try {
            feed(piece.bytes, piece.start, piece.end);
            if (endsLine) {
                feed(LINE_BREAK, 0, 1);
            }
            return true;
        } catch (IOException malformed) {
            reset();
            return false;
        }
    }

    void reset() {
        parser = null;
        levels.clear();
        messageBytes.reset();
    }

    private void feed(byte[] bytes, int from, int to) throws IOException {
        JsonParser json = parser == null ? JSON.createNonBlockingByteArrayParser() : parser;
        parser = json;
        ((ByteArrayFeeder) json.getNonBlockingInputFeeder()).feedInput(bytes, from, to);
        for (JsonToken token = json.nextToken(); token != JsonToken.NOT_AVAILABLE; token = json.nextToken()) {
            switch (token) {
                case START_OBJECT, START_ARRAY -> open(token == JsonToken.START_ARRAY);
                case END_OBJECT, END_ARRAY -> close();
                case FIELD_NAME -> fieldName = json.currentName();
                case VALUE_STRING, VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> value(json);
                default -> {}
            }
        }
    }

    private void open(boolean isArray) {
        Level parent = levels.peek();
        if (parent == null) {
            levels.push(new Level(isArray, true, "", new ExportRecord(outer)));
        } else if (!parent.isArray) {
            levels.push(new Level(isArray, false, fieldName, parent.record));
        } else if (parent.isRecord && levels.size() > 1) {
            // A row that is an array holds the parts of one record.
            levels.push(new Level(isArray, false, parent.name, parent.record));
        } else {
            levels.push(new Level(isArray, true, parent.name, new ExportRecord(parent.record)));
        }
    }

    private void close() {
        Level level = levels.pop();
        if (messageBytes.size() > 0) {
            level.record.setMessage(messageBytes.toString(UTF_8));
            messageBytes.reset();
        }
        if (level.isRecord && level.record.message() != null) {
            sink.accept(level.record);
        }
    }

    private void value(JsonParser json) throws IOException {
        Level level = levels.peek();
        if (level == null) {
            return;
        } else if (level.isArray) {
            element(level, json);
        } else if (fieldName.equals("field")) {
            level.announcedField = json.getText();
        } else {
            boolean announced = fieldName.equals("value") && !level.announcedField.isEmpty();
            field(level, announced ? level.announcedField : fieldName, json);
        }
    }

    private void element(Level array, JsonParser json) throws IOException {
        int index = array.elements++;
        if (array.name.equals("MESSAGE") && json.currentToken() == JsonToken.VALUE_NUMBER_INT) {
            if (index <= Lines.MAX_LINE_BYTES) {
                messageBytes.write(json.getIntValue());
            }
        } else if (array.isRecord && array.name.equals("values")) {
            // Loki's entry is a time and a line.
            field(array, index == 0 ? "ts" : "line", json);
        } else if (array.name.equals("tags")) {
            // Datadog's are a name, a colon and a value.
            String tag = json.getText();
            int colon = tag.indexOf(':');
            Field.Name name = colon < 0 ? null : lookUp("", tag.substring(0, colon));
            array.record.put(name, levels.size(), tag.substring(colon + 1));
        } else if (levels.size() == 1 || array.name.equals("lines")) {
            ExportRecord record = new ExportRecord(array.record);
            record.setMessage(json.getText());
            sink.accept(record);
        } else {
            field(array, array.name, json);
        }
    }

    private void field(Level level, String field, JsonParser json) throws IOException {
        Field.Name name = lookUp(level.name, field);
        boolean mayBeMessage = name == null || name.field() == Field.MESSAGE;
        if (fieldWithGcText == null
                && mayBeMessage
                && json.getTextLength() >= MIN_GC_LINE_LENGTH
                && isGcText.test(json.getText())) {
            // A shipper can call the message anything. One with a known name is found by that.
            fieldWithGcText = name == null && level.record.message() == null ? field : "";
        }
        if (name != null) {
            level.record.put(name, levels.size(), json.getText());
        } else if (field.equals(fieldWithGcText)) {
            level.record.put(new Field.Name(Field.MESSAGE, Integer.MAX_VALUE, field), 0, json.getText());
        }
    }

    private Field.@Nullable Name lookUp(String parent, String field) {
        if (cachedNames > MAX_CACHED_NAMES) {
            names.clear();
            cachedNames = 0;
        }
        Map<String, Optional<Field.Name>> known = names.computeIfAbsent(parent, unused -> new HashMap<>());
        Optional<Field.Name> name = known.get(field);
        if (name == null) {
            name = Optional.ofNullable(Field.named(parent + "." + field));
            known.put(field, name);
            cachedNames++;
        }
        return name.orElse(null);
    }
}
