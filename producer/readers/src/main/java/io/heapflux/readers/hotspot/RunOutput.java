package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Stall;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and sends one run's events. The newest is held back, because the lines after a pause can still add its CPU
 * times or show that it lay inside another.
 */
final class RunOutput implements CycleOutput {
    private final LogContext context;
    private final RunId id;
    private final Header header;
    private final RunClock clock;
    private final GcIdGaps gaps;

    private @Nullable RunWriter writer;
    private @Nullable Event held;
    private @Nullable String host;
    private long pid = NONE;
    private boolean pidVaries;
    private boolean pidCertain;
    private boolean sawFirstGc;

    RunOutput(LogContext context, RunId id, Header header, RunClock clock, GcIdGaps gaps) {
        this.gaps = gaps;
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
        return writer != null;
    }

    boolean beginsAtJvmStart() {
        return header.seen || sawFirstGc;
    }

    @Override
    public long nowNs() {
        return clock.nowNs();
    }

    @Override
    public void add(GcCollection collection, long endNs, Origin origin) {
        Long durationNs = collection.getDurationNs();
        Long gcId = collection.getGcId();
        hold(endNs, durationNs == null ? 0 : durationNs, gcId == null ? NONE : gcId, origin)
                .setCollection(collection);
    }

    @Override
    public void add(Pause pause, Line line) {
        hold(clock.nowNs(), pause.getDurationNs(), NONE, line.origin()).setPause(pause);
    }

    void add(Stall stall, Line line) {
        hold(clock.nowNs(), stall.getDurationNs(), NONE, line.origin()).setStall(stall);
    }

    /** Gives up a cycle whose end the log does not have. */
    void abandon(Cycle cycle) {
        gaps.seeUnfinished(cycle.gcId);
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
            held.setEndNs(clock.nowNs() == NONE ? null : clock.nowNs());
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
        start(clock.nowNs()).end(reason, clock.nowNs());
    }

    /** Sends the run's start unless that was done. The time is that at which its first event began. */
    RunWriter start(long firstEventNs) {
        if (writer == null) {
            boolean atJvmStart = beginsAtJvmStart();
            long jvmStartNs = clock.startNs();
            RunWriter.Facts facts = new RunWriter.Facts(
                    Runtimes.HOTSPOT,
                    null,
                    instance(),
                    header.collector.displayName(),
                    header.version,
                    Coverage.complete,
                    atJvmStart,
                    Figures.known(header.maxBytes));
            writer = RunWriter.start(
                    context,
                    id.claim(),
                    facts,
                    atJvmStart && jvmStartNs != NONE ? jvmStartNs : Math.max(firstEventNs, jvmStartNs));
        }
        return writer;
    }

    private Event hold(long endNs, long durationNs, long gcId, Origin origin) {
        flush();
        Event event = gaps.next(start(endNs == NONE ? NONE : endNs - durationNs), endNs, gcId);
        event.setOrigin(origin);
        held = event;
        return event;
    }

    private @Nullable String instance() {
        if (pid == NONE || pidVaries || !pidCertain) {
            return host;
        }
        return host == null ? Long.toString(pid) : host + ":" + pid;
    }
}
