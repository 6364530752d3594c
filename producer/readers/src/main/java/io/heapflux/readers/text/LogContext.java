package io.heapflux.readers.text;

import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.events.Event;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a reader is told about its log, and where its results go.
 *
 * @param name what notes call the log
 * @param stem the file's name without folder, extensions and rotation suffix
 */
public record LogContext(String name, String stem, ReadOptions options, Consumer<Event> sink, Findings findings) {
    /** Returns the service that the user gave, or else the one that the log names, or else the file's name. */
    public String service(@Nullable String namedInLog) {
        if (options.service() != null) {
            return options.service();
        }
        return namedInLog == null ? stem : namedInLog;
    }

    /** Returns the time from which a log with uptime alone counts. */
    public long uptimeOriginNs() {
        Instant given = options.startTime();
        return given == null ? 0 : TimeUnit.SECONDS.toNanos(given.getEpochSecond()) + given.getNano();
    }

    /** Returns a context whose events go elsewhere, under the instance that the log names. */
    public LogContext withoutInstance(Consumer<Event> otherSink) {
        ReadOptions unnamed = new ReadOptions(options.service(), null, options.labels(), options.startTime());
        return new LogContext(name, stem, unnamed, otherSink, findings);
    }

    /** Adds a note that begins with the log's name. */
    public void note(String predicate) {
        findings.note(name + " " + predicate);
    }
}
