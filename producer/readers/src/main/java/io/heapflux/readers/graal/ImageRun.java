package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Position.NONE;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.hotspot.GcIdGaps;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;

/** One life of one native executable. */
final class ImageRun {
    private static final long WINDOW_NS = 10_000_000_000L;

    private final LogContext context;
    private final GcIdGaps gaps;
    private final RunWriter writer;
    private final long originNs;
    private final boolean dated;
    private Stamp last;
    private long lastEndNs = NONE;
    private boolean sawHeap;
    private boolean sawSpaces;

    /** Starts the run, as far as its header and its first collection tell about it. */
    ImageRun(LogContext context, RunId id, Details header, GcCollection gc, Stamp stamp) {
        this.context = context;
        gaps = new GcIdGaps(context);
        last = stamp;
        boolean timed = stamp.timeNs() != NONE;
        long beganNs = timed ? Math.max(0, stamp.timeNs() - requireNonNull(gc.getPauseNs())) : 0;
        // System.nanoTime() does not tell when the process began. A follower dates it, and needs it unchanged to
        // resume.
        boolean rebased = !stamp.isUptime() && !context.followed();
        long baseNs = rebased ? beganNs - beganNs % WINDOW_NS : 0;
        originNs = context.uptimeOriginNs(timed ? stamp.timeNs() - baseNs : 0) - baseNs;
        dated = context.datesUptime();
        boolean atStart = header.atStart || stamp.first();
        if (!atStart && stamp.gcId() != NONE) {
            context.noteMidLife();
        }
        id.add(Line.of(stamp.timeNs() + " " + stamp.gcId() + " " + gc.getPauseNs() + " " + gc.getFreedBytes()), 0);
        RunWriter.Facts facts = new RunWriter.Facts(
                Runtimes.GRAALVM, null, null, "Serial", null, Coverage.complete, atStart, header.maxHeapBytes);
        long startNs = originNs + (atStart && stamp.isUptime() ? 0 : beganNs);
        long wrapperNs = context.continuity().lineDateNs();
        long untimedStartNs = wrapperNs == NONE ? NONE : wrapperNs - requireNonNull(gc.getPauseNs());
        writer = RunWriter.start(context.withSink(gaps), id.claim(), facts, timed ? startNs : untimedStartNs);
    }

    boolean isContradictedBy(Stamp stamp) {
        return stamp.contradicts(last);
    }

    void add(GcCollection gc, Stamp stamp, Origin origin) {
        last = stamp;
        sawHeap |= gc.getHeap() != null;
        sawSpaces |= !gc.getSpaces().isEmpty();
        gc.setGcId(stamp.gcId() == NONE ? null : stamp.gcId());
        gaps.see(stamp.gcId(), false);
        lastEndNs = stamp.timeNs() == NONE ? context.continuity().lineDateNs() : originNs + stamp.timeNs();
        Event event = gaps.next(writer, lastEndNs, stamp.gcId());
        event.setOrigin(origin);
        event.setCollection(gc);
        writer.send(event);
    }

    void finish(boolean anotherRunBegins) {
        if (anotherRunBegins) {
            writer.end("another run began", NONE);
        }
        if (lastEndNs == NONE) {
            context.note("has no times, so rates are unknown. Add -XX:+VerboseGC to get them.");
        } else if (!dated) {
            context.noteOfDates("has no dates, so its times count from 1970. Give --start-time.");
        }
        if (!sawHeap) {
            context.note("has no sizes. Add -XX:+PrintGC to get them.");
        } else if (!sawSpaces) {
            context.note("has no sizes of generations, so survival is unknown."
                    + " From GraalVM for JDK 21, -XX:+VerboseGC gives them.");
        }
    }
}
