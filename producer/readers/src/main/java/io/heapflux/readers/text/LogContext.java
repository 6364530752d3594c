package io.heapflux.readers.text;

import io.heapflux.schemas.events.Event;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a parser is told about its log, and where its results go. Notes call the log by {@code name}. */
public record LogContext(
        String name,
        String service,
        @Nullable String instance,
        Map<String, String> labels,
        @Nullable Instant startTime,
        Consumer<Event> sink,
        Findings findings) {

    /** Adds a note that begins with the log's name. */
    public void note(String predicate) {
        findings.note(name + " " + predicate);
    }
}
