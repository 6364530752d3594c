package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.Title.Role;
import io.heapflux.readers.text.Anchor;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcKind;
import org.jspecify.annotations.Nullable;

/** One life of one JVM: passes each of its lines to the part that reads it, and knows when it is over. */
final class JvmRun {
    /** What else a plain log says during a collection. */
    private static final String[] KNOWN_REMARKS = {
        "Attempting ",
        "Cancel",
        "Clearing ",
        "Failed to ",
        "GC locker",
        "GC Locker",
        "Heap ",
        "Out Of Memory",
        "Trigger",
        "Using ",
        "Upgrad",
        "GC Overhead",
        "GC overhead",
        "Forced to ",
        "Pausing",
        "Too many"
    };

    private final LogContext context;
    private final Prefix prefix;
    private final Stamp stamp;
    private final Figures figures;
    private final Header header = new Header();
    private final Anchor anchor;
    private final RunClock clock;
    private final GcIdGaps gaps;
    private final RunOutput output;
    private final PauseDetails details;
    private final Pauses pauses;
    private final Stalls stalls;
    private final G1Cycles g1;
    private final CmsCycles cms;
    private final ZgcCycles zgc;
    private final ShenandoahCycles shenandoah;

    private Position first = Position.UNKNOWN;
    private long firstIdInTurn = NONE;
    private long lastIdInTurn = NONE;
    private boolean lastWasFull;
    private @Nullable Title lastCounted;
    private boolean sawGc;
    private boolean exited;
    private long pid = NONE;

    /** The prefix, stamp and figures are the parser's, and describe the current line. */
    JvmRun(LogContext context, RunId id, Prefix prefix, Stamp stamp, Figures figures, TextCache<String> names) {
        this.context = context;
        this.prefix = prefix;
        this.stamp = stamp;
        this.figures = figures;
        gaps = new GcIdGaps(context);
        anchor = new Anchor(context.withSink(gaps));
        clock = new RunClock(anchor, context);
        output = new RunOutput(context.withSink(anchor), id, header, clock, gaps);
        details = new PauseDetails(header, names);
        pauses = new Pauses(header, clock, output, details);
        stalls = new Stalls(output, names);
        g1 = new G1Cycles(clock, output, pauses);
        cms = new CmsCycles(clock, output, pauses);
        zgc = new ZgcCycles(prefix, header, clock, output);
        shenandoah = new ShenandoahCycles(output);
    }

    /** Returns whether a header line, which may announce a collector, has to be another JVM's. */
    boolean isPastHeader(Collector announced) {
        return sawGc
                || exited
                || output.hasStarted()
                || (announced != Collector.UNKNOWN
                        && header.announcedCollector
                        && (announced != Collector.ZGC || header.collector != Collector.ZGC));
    }

    boolean isContradictedByStamp() {
        return clock.fallsBackAt(stamp) || (pid != NONE && stamp.pid() != NONE && pid != stamp.pid());
    }

    /** Returns whether this JVM cannot have written the title under the current GC id. */
    boolean isContradictedBy(Title title) {
        if (!title.takesIdsInTurn(figures.hasDuration())) {
            return false;
        }
        boolean enclosesLast = lastWasFull && title.kind() == GcKind.young && prefix.gcId() == lastIdInTurn - 1;
        return prefix.gcId() < lastIdInTurn && !enclosesLast;
    }

    /** Takes the start or end of a pause, cycle or phase. Like the next two, it returns false for a damaged line. */
    boolean titled(Line line, Title title) {
        long gcId = prefix.gcId();
        sawGc = true;
        header.infer(prefix.generation() == 0 ? title.collector() : Collector.ZGC);
        observe(line, false);
        boolean inTurn = title.takesIdsInTurn(figures.hasDuration());
        long usualGap = gcId - 1 > gaps.highestId() ? usualGap() : 0;
        if (firstIdInTurn == NONE && (inTurn || header.collector == Collector.SHENANDOAH)) {
            firstIdInTurn = gcId;
        }
        if (inTurn) {
            lastIdInTurn = gcId;
            lastWasFull = title.kind() == GcKind.full;
        }
        if (title.role() != Role.STOP_THE_WORLD || figures.hasDuration()) {
            gaps.see(gcId, title.kind() == GcKind.full && pauses.nestsFullPauses(), usualGap);
            lastCounted = title;
        }
        Cycles cycles = cycles();
        boolean understood = true;
        if (title.role() == Role.CYCLE) {
            understood = cycles.boundary(line, gcId, title, figures);
        } else if (title.role() == Role.CONCURRENT_PHASE) {
            cycles.phase(line, gcId, title, figures);
        } else if (!figures.hasDuration()) {
            understood = isStartOfPause(line);
            pauses.start(gcId, title);
        } else {
            endPause(line, title, cycles);
            understood = figures.hasSizes() || !figures.hasArrow;
        }
        pauses.sawId(gcId);
        return understood;
    }

    boolean stall(Line line) {
        sawGc = true;
        header.infer(Collector.ZGC);
        observe(line, false);
        return stalls.read(line, prefix, zgc);
    }

    /** Takes any other line with a GC id. */
    boolean detail(Line line) {
        int message = prefix.message();
        sawGc = true;
        zgc.sawDetail();
        if (prefix.generation() != 0) {
            header.infer(Collector.ZGC);
        }
        if (!output.hasStarted() && first.isUnknown()) {
            stamp.read(line, prefix);
            observe(line, false);
        }
        if (line.has(message, "Coalescing and filling")) {
            // This step of generational Shenandoah can have a GC id to itself.
            gaps.see(prefix.gcId(), false);
        }
        if (line.has(message, "User=")) {
            cms.expectSummaries();
            return details.readCpu(line, prefix.gcId(), message, output);
        }
        if (cycles().detail(line, prefix.gcId(), message) || details.read(line, prefix.gcId(), message)) {
            return true;
        }
        if (prefix.isGcTagged() && !prefix.isOnlyGcTagged(line)) {
            return true;
        }
        boolean hasFiguresOfPause = line.at(message) != ' ' && line.endsWith("ms") && line.indexOf("M->", message) > 0;
        // Shenandoah comments on its cycles in free text, which changes with each release.
        boolean mayBeRemark = !prefix.isGcTagged()
                || header.collector == Collector.SHENANDOAH
                || (header.collector == Collector.UNKNOWN && !output.hasStarted())
                || line.hasAny(message, KNOWN_REMARKS);
        return mayBeRemark && !hasFiguresOfPause;
    }

    /** Takes a line without a GC id, which in a log without tags may be the application's. */
    void remark(Line line) {
        int message = prefix.message();
        if (isExit(line, message)) {
            exited = true;
            stamp.read(line, prefix);
            observe(line, false);
        } else if (line.has(message, "Trigger")) {
            shenandoah.trigger(line, message);
        } else if (line.has(message, "Promotion failed")) {
            details.promotionFailed();
        } else if (header.collector == Collector.EPSILON && line.has(message, "Heap: ")) {
            // Epsilon never collects, so its first report of the heap stands in for a first event.
            stamp.read(line, prefix);
            observe(line, false);
            output.start(clock.nowNs());
        } else if (!sawGc && header.read(line, message)) {
            stamp.read(line, prefix);
            observe(line, true);
        }
    }

    /** Takes the line by which {@code -Xlog:async} says that its buffer was full. */
    void dropped() {
        gaps.seeDrop();
        context.note(
                "lacks lines that -Xlog:async dropped. GCs without a line count as lost, and others may lack pauses."
                        + " Raise -XX:AsyncLogBufferSize, or log to a faster place.");
    }

    void settle() {
        if (!pauses.awaitsEnclosingPause()) {
            output.flush();
        }
        anchor.release();
    }

    /** Ends the run's lines. Its end is sent only now, because daemon threads can cause GCs after the exit lines. */
    void finish(boolean anotherRunBegins) {
        boolean over = exited || anotherRunBegins;
        if (over) {
            cycles().finish();
        } else if (pauses.awaitsEnclosingPause()) {
            output.dropHeld();
            context.findings().cutShort(context.name());
        }
        output.flush();
        if (over && (output.hasStarted() || header.seen)) {
            gaps.end(output.start(clock.nowNs()), pauses.highestId());
            output.end(exited ? "exit" : "another run began");
        }
        anchor.release();
        if (output.hasStarted()) {
            BlindSpots.ofTime(context, clock, output.beginsAtJvmStart());
            BlindSpots.ofFigures(context, header.collector, zgc.lackedPauses(), pauses.lackedGenerations());
        } else if (header.seen || sawGc) {
            BlindSpots.ofEmptyRun(context);
        }
    }

    Position firstPosition() {
        return new Position(first.wallNs(), first.uptimeNs(), firstIdInTurn, first.pid(), header.seen, exited);
    }

    Position lastPosition() {
        return new Position(clock.wallNs(), clock.uptimeNs(), pauses.highestId(), pid, header.seen, exited);
    }

    /** Returns how many ids in a row a log that lacks nothing could skip here. */
    private long usualGap() {
        // A log that begins in mid-life lacks the first lines of the GCs that were under way.
        boolean justBegun = firstIdInTurn == NONE || (firstIdInTurn > 0 && gaps.highestId() <= firstIdInTurn);
        if (justBegun || header.collector == Collector.SHENANDOAH) {
            return GcIdGaps.ANY_GAP;
        }
        // A cycle takes its id before it logs, and one of CMS that a full GC forestalls logs nothing.
        return header.collector == Collector.CMS || (lastCounted != null && lastCounted.startsG1Cycle()) ? 1 : 0;
    }

    private void endPause(Line line, Title title, Cycles cycles) {
        boolean concurrentCollector = header.collector == Collector.ZGC || header.collector == Collector.SHENANDOAH;
        if (title.role() == Role.CYCLE_PAUSE || (title.kind() == GcKind.other && concurrentCollector)) {
            cycles.pause(line, prefix.gcId(), title, figures);
        } else {
            pauses.endCollection(line, prefix.gcId(), title, figures, cycles);
        }
    }

    private Cycles cycles() {
        return switch (header.collector) {
            case CMS -> cms;
            case ZGC -> zgc;
            case SHENANDOAH -> shenandoah;
            default -> g1;
        };
    }

    private void observe(Line line, boolean inHeader) {
        clock.set(stamp, inHeader);
        pid = stamp.pid() == NONE ? pid : stamp.pid();
        if (!output.hasStarted()) {
            output.identify(line, prefix, stamp);
            if (first.isUnknown()) {
                first = new Position(stamp.wallNs, stamp.uptimeNs, NONE, pid, true, false);
            }
        }
    }

    private boolean isStartOfPause(Line line) {
        if (prefix.isGcTagged()) {
            return !prefix.isOnlyGcTagged(line);
        }
        return !figures.hasArrow
                && (line.endsWith(")") || Character.isLetter(line.at(line.end() - 1)))
                && !line.isDigit(line.lastIndexOf(' ', line.start(), line.end()) + 1);
    }

    private boolean isExit(Line line, int message) {
        if (line.has(message, "Heap") && message + "Heap".length() == line.end()) {
            return !prefix.isGcTagged() || prefix.hasTag(line, ",exit");
        }
        return line.has(message, "Cancelling GC: Stopping VM");
    }
}
