package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Position.NONE;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One life of one V8 heap: a process's main thread, or a worker. */
final class Isolate {
    /** A new isolate has its first scavenge well within both. */
    private static final long NEW_HEAP_BYTES = 8L << 20;

    private static final long START_UP_NS = 10_000_000_000L;

    private final RunWriter writer;
    private final long originNs;

    /** The times of the collections that only a crash report has given. */
    private final Set<Long> reportedAtNs = new HashSet<>();

    private @Nullable SpaceTable table;
    private @Nullable Event awaitingTable;
    private long tracedAtNs = NONE;
    private long usedBytes = NONE;
    private boolean crashed;
    private boolean ended;

    final boolean atStart;

    /** Starts the run, as far as its first collection tells about it. */
    Isolate(LogContext context, Map<String, Integer> earlierIds, Collected first, boolean inCrashReport) {
        String name = first.isolate();
        GcCollection gc = first.gc();
        boolean early = first.uptimeNs() < START_UP_NS;
        atStart = early && !inCrashReport && Trace.usedBefore(gc) <= NEW_HEAP_BYTES;
        Coverage coverage = Coverage.complete;
        if (inCrashReport) {
            coverage = Coverage.filtered;
            context.note("has only the last GCs before a crash. Run with --trace-gc to get them all.");
        } else if (!atStart && gc.getKind() == GcKind.full) {
            // A heap cannot have grown so soon without a scavenge. Later on, the log may just begin in mid-life.
            coverage = early ? Coverage.filtered : Coverage.unknown;
            context.note("begins with a full GC. With --trace-gc-ignore-scavenger its counts are lower bounds.");
        } else if (!early) {
            context.noteMidLife();
        }
        RunId id = new RunId(earlierIds);
        id.add(Line.of(name + " " + first.uptimeNs() + " " + gc.getPauseNs() + " " + gc.getFreedBytes()), 0);
        RunWriter.Facts facts = new RunWriter.Facts(
                Runtimes.V8, null, name.isEmpty() ? null : name, null, null, coverage, atStart, null);
        long startNs = atStart ? 0 : Math.max(0, first.uptimeNs() - requireNonNull(gc.getPauseNs()));
        originNs = context.uptimeOriginNs(first.uptimeNs());
        writer = RunWriter.start(context, id.claim(), facts, originNs + startNs);
        if (!context.datesUptime()) {
            context.noteOfDates("has no dates, so its times count from 1970. Give --start-time.");
        }
    }

    /** Returns whether another isolate must have written this, though with the same pid and address. */
    boolean isSucceededBy(Collected record, boolean inCrashReport) {
        if (inCrashReport) {
            return crashed;
        }
        // Standard output can arrive behind the crash report, which is on standard error.
        return record.uptimeNs() < tracedAtNs || (crashed && tracedAtNs == NONE);
    }

    boolean continuesWith(long uptimeNs, long previousUsedBytes) {
        return uptimeNs >= tracedAtNs && previousUsedBytes >= 0 && previousUsedBytes == usedBytes;
    }

    /** Sends a collection, unless both the trace and a crash report have it and it was sent before. */
    void add(Collected record, boolean inCrashReport) {
        if (inCrashReport) {
            if (record.uptimeNs() <= tracedAtNs) {
                return;
            }
            reportedAtNs.add(record.uptimeNs());
        } else {
            tracedAtNs = record.uptimeNs();
            if (!reportedAtNs.isEmpty() && reportedAtNs.remove(tracedAtNs)) {
                return;
            }
        }
        usedBytes = Trace.usedAfter(record.gc());
        release();
        Event event = writer.next(originNs + record.uptimeNs());
        event.setOrigin(record.origin());
        event.setCollection(record.gc());
        if (table != null && !inCrashReport && record.gc().getSpaces().isEmpty()) {
            awaitingTable = event;
        } else {
            writer.send(event);
        }
    }

    /** Only from its first table on is the log known to have them, so the first collection goes without. */
    void readTableRow(Line line, int body) {
        if (table == null && line.has(body, "New space,")) {
            table = new SpaceTable();
        }
        if (table != null && line.isTerminated() && table.read(line, body) && awaitingTable != null) {
            table.describe(requireNonNull(awaitingTable.getCollection()));
            release();
        }
    }

    boolean hasTables() {
        return table != null;
    }

    boolean isAwaitingTable() {
        return awaitingTable != null;
    }

    long tracedAtNs() {
        return tracedAtNs;
    }

    void release() {
        if (awaitingTable != null) {
            writer.send(awaitingTable);
            awaitingTable = null;
        }
    }

    void crash() {
        crashed = true;
        end("out of memory");
    }

    void end(String reason) {
        release();
        if (!ended) {
            ended = true;
            writer.end(reason, NONE);
        }
    }
}
