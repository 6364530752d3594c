package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and sends one run's events. The newest is held back, because the lines after a pause can still add its CPU
 * times or show that it lay inside another.
 */
final class RunOutput {
    private final LogContext context;
    private final RunId id;
    private final Header header;
    private final RunClock clock;

    private @Nullable RunEvents events;
    private @Nullable Event held;
    private @Nullable String host;
    private long pid = NONE;
    private boolean pidVaries;
    private boolean pidCertain;
    private boolean sawFirstGc;
    private long lastEndNs = NONE;

    RunOutput(LogContext context, RunId id, Header header, RunClock clock) {
        this.context = context;
        this.id = id;
        this.header = header;
        this.clock = clock;
    }

    /** Learns who writes the log, from a line before the first event. */
    void identify(Line line, Prefix prefix, Stamp stamp) {
        id.add(line, prefix.start());
        host = host == null ? stamp.host(line) : host;
        sawFirstGc |= prefix.gcId() == 0;
        pidVaries |= pid != NONE && pid != stamp.firstId;
        // A lone number is the pid if the main thread's header and a GC thread's line agree on it.
        pidCertain = stamp.ids == 2 || header.seen;
        pid = stamp.firstId;
    }

    boolean hasStarted() {
        return events != null;
    }

    boolean beginsAtJvmStart() {
        return header.seen || sawFirstGc;
    }

    void add(GcCollection collection, long endNs, Origin origin) {
        Long durationNs = collection.getDurationNs();
        hold(endNs, durationNs == null ? 0 : durationNs, origin).setCollection(collection);
    }

    void add(Pause pause, Line line) {
        hold(clock.nowNs(), pause.getDurationNs(), line.origin()).setPause(pause);
    }

    void add(Stall stall, Line line) {
        hold(clock.nowNs(), stall.getDurationNs(), line.origin()).setStall(stall);
    }

    /** Returns the newest event if it is a collection that has not been sent. */
    @Nullable
    GcCollection heldCollection() {
        return held == null ? null : held.getCollection();
    }

    /** Puts another collection in the place of the held one, under the same number. */
    void replaceHeld(GcCollection collection, Line line) {
        if (held != null) {
            held.setCollection(collection);
            held.setEndNs(advance(clock.nowNs()));
            held.setOrigin(line.origin());
        }
    }

    /** Forgets the held event. No other may follow, as its number is used up. */
    void dropHeld() {
        held = null;
    }

    /** Gives the times to the held pause if they are its own. They are its last line, so it is then sent. */
    void addCpu(long gcId, CpuTime cpu) {
        GcCollection collection = heldCollection();
        Pause pause = held == null ? null : held.getPause();
        if (collection != null && collection.getBlocking() && Long.valueOf(gcId).equals(collection.getGcId())) {
            collection.setCpu(cpu);
            flush();
        } else if (pause != null && Long.valueOf(gcId).equals(pause.getGcId())) {
            pause.setCpu(cpu);
            flush();
        }
    }

    void flush() {
        Event event = held;
        if (event != null) {
            held = null;
            context.sink().accept(event);
        }
    }

    void end(String reason) {
        flush();
        Event event = start(clock.nowNs()).next(advance(clock.nowNs()));
        event.setEnd(new RunEnd(reason));
        context.sink().accept(event);
    }

    /** Sends the run's start unless that was done. The time is that at which its first event began. */
    RunEvents start(long firstEventNs) {
        if (events != null) {
            return events;
        }
        RunEvents started = new RunEvents(id.claim(), context.service(), Runtimes.HOTSPOT);
        events = started;
        boolean atJvmStart = beginsAtJvmStart();
        long jvmStartNs = clock.startNs();
        Event event = started.next(
                advance(atJvmStart && jvmStartNs != NONE ? jvmStartNs : Math.max(firstEventNs, jvmStartNs)));
        event.setStart(new RunStart(
                context.instance() == null ? instance() : context.instance(),
                new HashMap<>(context.labels()),
                header.collector.displayName(),
                header.version,
                Coverage.complete,
                true,
                atJvmStart ? 0L : null,
                Figures.known(header.maxBytes),
                false));
        context.sink().accept(event);
        return started;
    }

    private Event hold(long endNs, long durationNs, Origin origin) {
        flush();
        Event event = start(endNs == NONE ? NONE : endNs - durationNs).next(advance(endNs));
        event.setOrigin(origin);
        held = event;
        return event;
    }

    /** Time never goes back within a run, though threads race to the log and wall clocks are adjusted. */
    private @Nullable Long advance(long endNs) {
        lastEndNs = Math.max(lastEndNs, endNs);
        return lastEndNs == NONE ? null : lastEndNs;
    }

    private @Nullable String instance() {
        if (pid == NONE || pidVaries || !pidCertain) {
            return host;
        }
        return host == null ? Long.toString(pid) : host + ":" + pid;
    }
}
