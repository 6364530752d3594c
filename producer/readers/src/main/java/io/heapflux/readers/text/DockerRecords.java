package io.heapflux.readers.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses the records of Docker's json-file logging driver. */
final class DockerRecords {
    /** The text ends in a line break unless it is a fragment. */
    record Entry(String text, boolean stderr) {}

    private final JsonFactory json = new JsonFactory();

    /** Returns null for a line that is not such a record. */
    @Nullable
    Entry parse(Line line) {
        String text = null;
        boolean stderr = false;
        try (JsonParser parser = json.createParser(line.bytes, line.start, line.end - line.start)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.VALUE_STRING) {
                    parser.skipChildren();
                } else if (field.equals("log")) {
                    text = parser.getText();
                } else if (field.equals("stream")) {
                    stderr = parser.getText().equals("stderr");
                }
            }
        } catch (IOException malformed) {
            return null;
        }
        return text == null ? null : new Entry(text, stderr);
    }
}
