package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Anchor;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JVM's life: its unfinished cycles and pause, and the events that they become. */
final class JvmRun {
    /** Two cycles can be open at once. More are left over from damage. */
    private static final int MAX_OPEN_CYCLES = 4;

    private final LogContext context;
    private final Header header;
    private final RunId id;
    private final Anchor anchor;
    private final PauseClock clock;
    private final TagIds tagIds;
    private final List<Cycle> open = new ArrayList<>();
    private @Nullable RunWriter writer;
    private long startNs = NONE;
    private long stampNs = NONE;
    private long pauseStartNs = NONE;
    private boolean stopped;

    /** The pause being read. There always is one, as a log can begin inside it. */
    Stop stop = new Stop();

    /** The cycle that the latest stanza was about. */
    @Nullable
    Cycle active;

    /** The time of the latest stanza that had one. */
    long nowNs = NONE;

    JvmRun(LogContext context, Header header, Map<String, Integer> earlierIds) {
        anchor = new Anchor(context);
        clock = new PauseClock(anchor);
        tagIds = new TagIds(context.continuity());
        this.context = context.withSink(anchor);
        this.header = header;
        id = new RunId(earlierIds);
    }

    /** Takes the header's tag, which each rotated part repeats under a new id. */
    void readInitialized(Tag tag) {
        long tagId = tag.number(Attribute.ID);
        if (tagId == 1) {
            startNs = clock.startJvm(tag.stampNs());
        }
        if (tagIds.skipsTo(tagId, false)) {
            clock.loseTrack();
        }
    }

    /** Moves to a tag of today's format that has an id and a stamp. */
    void moveTo(Tag tag) {
        if (tagIds.skipsTo(tag.number(Attribute.ID), tag.element == Element.EXCLUSIVE_END)) {
            clock.loseTrack();
        }
        stampNs = tag.stampNs();
        nowNs = clock.timeNs(tag);
    }

    /** Sends what waits for another stamp. */
    void settle() {
        anchor.release();
    }

    boolean isStopped() {
        return stopped;
    }

    void startPause() {
        stop = new Stop();
        stopped = true;
        pauseStartNs = nowNs;
    }

    /** Makes a cycle the active one, and opens it unless it is open. */
    Cycle activate(long cycleId, String type) {
        for (Cycle cycle : open) {
            if (cycle.id == cycleId) {
                active = cycle;
                return cycle;
            }
        }
        if (open.size() == MAX_OPEN_CYCLES) {
            open.remove(0);
        }
        Cycle cycle = new Cycle(cycleId, type);
        open.add(cycle);
        active = cycle;
        return cycle;
    }

    void close(Cycle cycle) {
        open.remove(cycle);
        active = null;
    }

    void endPause() {
        for (Cycle cycle : open) {
            // Only a pause's own two tags are held to the intervals.
            if (stopped && !cycle.concurrent && cycle.startNs != NONE && pauseStartNs != NONE && cycle == stop.cycle) {
                cycle.startNs = Math.max(pauseStartNs, Math.min(cycle.startNs, nowNs));
            }
            cycle.concurrent = true;
        }
        stop = new Stop();
        stopped = false;
    }

    /** Sends a pause that ends now. The last stop-the-world collection in it carries it, if there is one. */
    void send(Stop finished, long durationNs, Line line) {
        RunWriter out = writer(durationNs);
        Allocation allocation = finished.allocation();
        if (allocation != null) {
            Event event = next(out, line);
            event.setAllocation(allocation);
            out.send(event);
        }
        Cycle carrier = null;
        for (Cycle cycle : finished.ended) {
            carrier = cycle.stopsTheWorld() ? cycle : carrier;
        }
        if (carrier == null) {
            Event event = next(out, line);
            event.setPause(finished.toPause(durationNs));
            out.send(event);
        } else {
            carrier.phases.add(Stop.ACCESS, finished.accessNs);
            carrier.failures.addAll(finished.failures);
        }
        long remainingNs = durationNs;
        for (Cycle cycle : finished.ended) {
            GcCollection gc = cycle.toCollection(nowNs);
            if (cycle == carrier) {
                gc.setDurationNs(Math.max(0, remainingNs));
                gc.setPauseNs(durationNs);
                gc.setCpu(finished.cpu());
            } else if (cycle.stopsTheWorld()) {
                remainingNs -= Math.max(0, cycle.workNs);
            }
            send(out, gc, line);
        }
    }

    /** Sends a Metronome cycle, which ends outside any pause that the log shows. */
    void sendBetweenPauses(Cycle cycle, Line line) {
        GcCollection gc = cycle.toCollection(nowNs);
        Long durationNs = gc.getDurationNs();
        send(writer(durationNs == null ? 0 : durationNs), gc, line);
    }

    void end() {
        noteIfEmpty();
        if (writer != null) {
            writer.end("another run began", nowNs);
        }
        settle();
    }

    void noteIfEmpty() {
        if (writer == null) {
            context.note("holds a run with no finished collection or pause, so there is nothing to report on it.");
        }
    }

    private void send(RunWriter out, GcCollection gc, Line line) {
        if (gc.getPausesUnreported()) {
            context.note("cannot tell pauses or bytes freed: Metronome logs only summaries of its short pauses.");
        }
        Event event = next(out, line);
        event.setCollection(gc);
        out.send(event);
    }

    private Event next(RunWriter out, Line line) {
        out.lose(tagIds.takeLostPauses());
        Event event = out.next(nowNs);
        event.setOrigin(line.origin());
        return event;
    }

    private RunWriter writer(long firstDurationNs) {
        if (writer == null) {
            // Figures, not lines, make the id, so that indentation does not change it.
            id.add(
                    Line.of(header.version + " " + startNs + " " + (stampNs == NONE ? nowNs : stampNs) + " "
                            + firstDurationNs),
                    0);
            boolean atStart = startNs != NONE;
            RunWriter.Facts facts = new RunWriter.Facts(
                    Runtimes.OPENJ9,
                    null,
                    null,
                    header.policy,
                    header.version,
                    Coverage.complete,
                    atStart,
                    Figures.known(header.maxHeapBytes));
            long firstNs = nowNs == NONE ? NONE : Math.max(0, nowNs - firstDurationNs);
            writer = RunWriter.start(context, id.claim(), facts, atStart ? Math.min(startNs, firstNs) : firstNs);
            context.noteOfDates("has local times without a zone, which are taken as UTC.");
            if (!atStart) {
                context.noteMidLife();
            }
        }
        return writer;
    }
}
