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
 * @param stem the file's name without extensions and rotation suffix, or the folders that tell it from its namesakes
 */
public record LogContext(
        String name,
        String stem,
        ReadOptions options,
        Consumer<Event> sink,
        Findings findings,
        boolean followed,
        Continuity continuity) {
    public LogContext(String name, String stem, ReadOptions options, Consumer<Event> sink, Findings findings) {
        this(name, stem, options, sink, findings, false, new Continuity());
    }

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

    /** The same for a run whose current line has this uptime. Unless the user gave it, the line's wrapper may tell. */
    public long uptimeOriginNs(long uptimeNs) {
        long dateNs = continuity.lineDateNs();
        return options.startTime() != null || dateNs == Position.NONE
                ? uptimeOriginNs()
                : Math.max(0, dateNs - uptimeNs);
    }

    /** Returns whether a run with uptime alone that begins at the current line gets real dates. */
    public boolean datesUptime() {
        return options.startTime() != null || continuity.lineDateNs() != Position.NONE;
    }

    public LogContext withStem(String other) {
        return new LogContext(name, other, options, sink, findings, followed, continuity);
    }

    public LogContext withSink(Consumer<Event> other) {
        return new LogContext(name, stem, options, other, findings, followed, continuity);
    }

    /** Returns the context for a follower, which takes the events and itself names their instance and dates them. */
    public LogContext followedBy(Consumer<Event> follower, Continuity ofFollower) {
        ReadOptions unnamed = new ReadOptions(options.service(), null, options.labels(), options.startTime());
        return new LogContext(name, stem, unnamed, follower, findings, true, ofFollower);
    }

    /** Notes how the log's times were read, unless a follower goes on to correct them. */
    public void noteOfDates(String predicate) {
        if (!followed) {
            note(predicate);
        }
    }

    /** A follower may have sent the earlier collections before its restart, so it says nothing. */
    public void noteMidLife() {
        if (!followed) {
            note("begins after the process's start: earlier collections are not counted.");
        }
    }

    /** Adds a note that begins with the log's name. */
    public void note(String predicate) {
        findings.note(name + " " + predicate);
    }
}
