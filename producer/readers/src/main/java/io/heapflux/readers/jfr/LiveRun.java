package io.heapflux.readers.jfr;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.Bookmark.Place;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.events.Event;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/**
 * The run of a recording that is read as it grows. The same recording always gives the same events in the same order,
 * so after a restart it is read again in silence up to the bookmark, and numbered on from there.
 */
final class LiveRun {
    private final Place from;
    private final Consumer<Event> sink;
    private final JvmRun run;
    private final Timeline timeline;
    private final GcEvents events;

    private boolean silent;
    private boolean ended;
    private long assembled;
    private long renumbering;
    private Place reached;

    LiveRun(Place from, String instance, String version, ReadOptions options, Consumer<Event> sink) {
        this.from = from;
        this.sink = sink;
        this.silent = from.nextSequence() > 0;
        this.reached = from;
        run = new JvmRun(
                new LogContext(instance, "", options, this::send, new Findings()),
                new JvmRun.Identity(from.run().toString(), from.startNs(), "jvm", instance, version, null, false));
        timeline = new Timeline(run);
        events = new GcEvents(run, timeline);
    }

    /** Returns the events to subscribe. Their lock guards the whole run. */
    GcEvents events() {
        return events;
    }

    /** Sends what is certain, now that one of the JVM's flushes has been read to its end. */
    void flushed() {
        synchronized (events) {
            long upToNs = timeline.completeUpToNs();
            if (ended || events.firstFlushNs() == Gc.UNKNOWN) {
                return;
            }
            run.start(from.startNs());
            if (silent && upToNs >= from.upToNs()) {
                resume();
            }
            timeline.releaseUpTo(upToNs);
            if (!silent) {
                reached = new Place(from.run(), from.startNs(), upToNs, assembled + renumbering, run.highestGcId());
            }
        }
    }

    /** Returns how far events have gone to the sink. */
    Place reached() {
        synchronized (events) {
            return reached;
        }
    }

    void end(String reason) {
        synchronized (events) {
            run.start(from.startNs());
            if (silent) {
                resume();
            }
            timeline.finish();
            run.end(reason, ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()));
            ended = true;
        }
    }

    private void resume() {
        timeline.releaseUpTo(from.upToNs());
        silent = false;
        renumbering = from.nextSequence() - assembled;
        if (events.firstFlushNs() > from.upToNs()) {
            // The recording has reached its size limit and dropped chunks that were never read.
            run.lose(from.highestGcId());
        }
    }

    private void send(Event event) {
        assembled = event.getSequence() + 1;
        if (event.getStart() != null) {
            event.getStart().setImported(false);
        }
        if (!silent && !ended) {
            event.setSequence(event.getSequence() + renumbering);
            sink.accept(event);
        }
    }
}
