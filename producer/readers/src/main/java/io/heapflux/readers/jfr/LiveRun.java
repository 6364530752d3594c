package io.heapflux.readers.jfr;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.Bookmark.Place;
import io.heapflux.readers.text.CatchUp;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.events.Event;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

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
    private final Ticks ticks;
    private final LastPauses tally;
    private final CatchUp catchUp = new CatchUp(0);

    private boolean silent;
    private boolean ended;
    private long assembled;
    private long renumbering;
    private Place reached;

    LiveRun(
            Place from,
            String instance,
            String version,
            ReadOptions options,
            Ticks ticks,
            LastPauses tally,
            Consumer<Event> sink) {
        this.ticks = ticks;
        this.tally = tally;
        this.from = from;
        this.sink = sink;
        this.silent = from.nextSequence() > 0;
        this.reached = from;
        run = new JvmRun(
                new LogContext(instance, "", options, this::send, new Findings()),
                new JvmRun.Identity(from.run().toString(), from.startNs(), "jvm", instance, version, null, false));
        timeline = new Timeline(run);
        events = new GcEvents(run, timeline, ticks);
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

    /** Sends the rest, and then asks how many events were lost behind it. */
    void end(String reason, LongSupplier lostAtEnd) {
        synchronized (events) {
            run.start(from.startNs());
            if (silent) {
                resume();
            }
            timeline.finish();
            run.loseLast(lostAtEnd.getAsLong());
            run.end(reason, timeline.completeUpToNs());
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
            tally.sent(event);
            Long endNs = event.getEndNs();
            event.setEndNs(endNs == null ? null : endNs + catchUp.shiftNs(endNs, -ticks.correctionNs()));
            sink.accept(event);
        }
    }
}
