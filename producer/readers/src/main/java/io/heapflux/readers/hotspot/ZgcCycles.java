package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Stall;
import org.jspecify.annotations.Nullable;

/** The cycles of ZGC. In generational mode, minor ones run while a major one is under way. */
final class ZgcCycles implements Cycles {
    /** A thread logs its stall just after the cycle that ended it. */
    private static final long WAKE_UP_NS = 5_000_000;

    private record Open(Cycle cycle, ZgcTables tables) {}

    private final Prefix prefix;
    private final Header header;
    private final RunClock clock;
    private final RunOutput output;

    private @Nullable Open minor;
    private @Nullable Open major;
    private long firstStartedId = Long.MAX_VALUE;
    private boolean sawDetail;
    private boolean sawPause;
    private boolean sawEnd;
    private boolean lackedPauses;
    private boolean stalledOnUnseenCycle;
    private long lastEndNs = NONE;

    ZgcCycles(Prefix prefix, Header header, RunClock clock, RunOutput output) {
        this.header = header;
        this.prefix = prefix;
        this.clock = clock;
        this.output = output;
    }

    @Override
    public boolean boundary(Line line, long gcId, Title title, Figures figures) {
        boolean isMinor = title.kind() == GcKind.young;
        if (title.collector() != Collector.ZGC) {
            return false;
        } else if (line.endsWith(" Aborted")) {
            forget(isMinor);
            return true;
        } else if (!figures.hasArrow) {
            Cycle cycle = open(gcId, isMinor).cycle();
            cycle.cause = title.cause();
            cycle.startNs = clock.nowNs();
            firstStartedId = Math.min(firstStartedId, gcId);
            return line.endsWith(")") && !line.endsWith("%)");
        }
        boolean generational = !title.name().equals("Garbage Collection");
        if (!figures.hasSizes() || (generational && !figures.hasDuration())) {
            return false;
        }
        end(line, open(gcId, isMinor), title, figures, generational);
        forget(isMinor);
        return true;
    }

    @Override
    public void pause(Line line, long gcId, Title title, Figures figures) {
        sawPause = true;
        output.add(current(gcId).cycle().addPause(title.name(), figures.durationNs), line);
    }

    @Override
    public void phase(Line line, long gcId, Title title, Figures figures) {
        // Without levels, the parts of a phase show only by the thread that they name.
        if (title.cause() == null) {
            current(gcId).cycle().addPhase(title.name(), figures.durationNs);
        }
    }

    @Override
    public boolean detail(Line line, long gcId, int message) {
        return ZgcTables.isRow(line, message) && current(gcId).tables().read(line, message, prefix.generation());
    }

    /** Marks the cycle that a thread waited for as blocking, and names it in the stall. */
    void stalled(Stall stall) {
        Open awaited = minor == null ? major : minor;
        if (awaited != null) {
            awaited.cycle().stalledOn = true;
            stall.setGcId(awaited.cycle().gcId);
            stall.setCause(awaited.cycle().cause);
        } else if (firstStartedId == Long.MAX_VALUE) {
            // A plain log does not say when a cycle starts.
            stalledOnUnseenCycle |= lastEndNs == NONE || clock.nowNs() > lastEndNs + WAKE_UP_NS;
        }
    }

    /** Notes a line that a plain log would not have. */
    void sawDetail() {
        sawDetail = true;
    }

    boolean lackedPauses() {
        return lackedPauses;
    }

    private void end(Line line, Open open, Title title, Figures figures, boolean generational) {
        Cycle cycle = open.cycle();
        cycle.cause = title.cause();
        cycle.stalledOn |= stalledOnUnseenCycle;
        GcCollection collection = cycle.end(title.name(), clock.nowNs());
        if (figures.hasDuration()) {
            collection.setDurationNs(figures.durationNs);
        }
        open.tables().describe(collection, figures);
        collection.setPausesUnreported(!sawPause && !pausesRotatedOff(line, cycle, generational));
        lackedPauses |= collection.getPausesUnreported();
        output.add(collection, clock.nowNs(), line.origin());
        stalledOnUnseenCycle = false;
        sawEnd = true;
        lastEndNs = clock.nowNs();
    }

    /** A detailed log that was rotated can begin after the pauses of the cycles then under way. */
    private boolean pausesRotatedOff(Line line, Cycle cycle, boolean generational) {
        boolean underWayAtFirstLine = !header.seen && cycle.gcId < firstStartedId && (generational || !sawEnd);
        return underWayAtFirstLine && (sawDetail || prefix.hasPaddedTags(line));
    }

    private Open current(long gcId) {
        return open(gcId, prefix.generation() == 'y' || (minor != null && minor.cycle().gcId == gcId));
    }

    private Open open(long gcId, boolean isMinor) {
        Open open = isMinor ? minor : major;
        if (open == null || open.cycle().gcId != gcId) {
            if (open != null && open.cycle().gcId < gcId) {
                output.abandon(open.cycle());
            }
            open = new Open(new Cycle(gcId, isMinor ? GcKind.young : GcKind.concurrent, null), new ZgcTables());
            minor = isMinor ? open : minor;
            major = isMinor ? major : open;
        }
        return open;
    }

    private void forget(boolean isMinor) {
        minor = isMinor ? null : minor;
        major = isMinor ? major : null;
    }
}
