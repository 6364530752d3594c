package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cycles of Shenandoah. No line closes one, so it ends at a step that only a finished cycle takes, or else when the
 * next GC id appears. In generational mode, old marking goes on between young cycles and under several ids.
 */
public final class ShenandoahCycles implements Cycles {
    private static final String CLEANUP = "Concurrent cleanup";
    private static final Keywords<String> UPGRADES =
            Keywords.of("Cancelling GC: Upgrade To Full GC", "Degenerated GC upgrading to Full GC");

    private static final class Open {
        final Cycle cycle;
        Origin lastLine;
        long lastNs;
        String lastStep = "";

        @Nullable
        Usage heap;

        long freedBytes;

        Open(Cycle cycle, Origin firstLine) {
            this.cycle = cycle;
            this.lastLine = firstLine;
        }
    }

    private final CycleOutput output;

    private @Nullable Open current;
    private @Nullable Open old;
    private @Nullable String cause;
    private long closedId = NONE;
    private boolean upgradedToFull;

    public ShenandoahCycles(CycleOutput output) {
        this.output = output;
    }

    /** Takes the line that says why the next collection runs. Its figures are left out, so that causes can be grouped. */
    public void trigger(Line line, int message) {
        int colon = line.indexOf(": ", message);
        if (colon < 0) {
            return;
        }
        String text = line.text(colon + 2, Math.min(line.end(), colon + 200));
        int end = 0;
        while (end < text.length() && "0123456789(,".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        boolean requested = text.contains("GC request (") && text.endsWith(")");
        String words = requested ? text.substring(text.indexOf('(') + 1, text.length() - 1) : text.substring(0, end);
        cause = switch (words.strip()) {
            case "Handle Allocation Failure" -> "Allocation Failure";
            case "Free" -> "Free below threshold";
            case "Expedite mixed evacuation of" -> "Expedite mixed evacuation";
            default -> words.strip();
        };
    }

    @Override
    public void pause(Line line, long gcId, Title title, Figures figures) {
        Open open = open(line, gcId, title, figures);
        Cycle cycle = open == null ? new Cycle(gcId, GcKind.concurrent, cause) : open.cycle;
        Pause pause = cycle.addPause(title.name(), figures.durationNs);
        output.add(pause, line);
        if (open != null) {
            step(open, line, title, figures);
        }
    }

    @Override
    public void phase(Line line, long gcId, Title title, Figures figures) {
        // Both happen outside any cycle.
        if (title.name().equals("Concurrent uncommit") || title.name().equals("Concurrent reset after collect")) {
            return;
        }
        Open open = open(line, gcId, title, figures);
        if (open != null) {
            open.cycle.addPhase(title.name(), figures.durationNs);
            step(open, line, title, figures);
        }
    }

    @Override
    public boolean detail(Line line, long gcId, int message) {
        boolean upgrade = UPGRADES.standAt(line, message);
        upgradedToFull |= upgrade;
        return upgrade;
    }

    @Override
    public void beforeCollection(Title title, GcCollection collection) {
        closeCurrent(current != null && !current.lastStep.equals(CLEANUP));
        if (collection.getKind() == GcKind.full
                || upgradedToFull
                || title.scope().equals("Global")) {
            old = null;
        }
        collection.setCause(title.cause() == null ? cause : title.cause());
        collection.setStallsUnreported(true);
        collection.setFailures(upgradedToFull ? List.of("Upgrade To Full GC") : List.of());
        upgradedToFull = false;
        // Regions are committed as threads allocate, and never given back inside a pause.
        Usage heap = collection.getHeap();
        if (heap != null) {
            heap.setCommittedBeforeBytes(heap.getCommittedAfterBytes());
        }
    }

    @Override
    public void finish() {
        if (current != null && current.lastStep.equals(CLEANUP)) {
            closeCurrent(false);
        }
    }

    /** Returns the cycle that a line belongs to, or null if that has been sent already. */
    private @Nullable Open open(Line line, long gcId, Title title, Figures figures) {
        boolean isOld = title.scope().equals("Old");
        if (current != null && (isOld || current.cycle.gcId != gcId)) {
            closeCurrent(false);
        }
        if (isOld) {
            closedId = gcId;
            if (old == null
                    && (title.name().equals("Concurrent marking")
                            || title.name().startsWith("Pause"))) {
                old = begin(line, gcId, figures, true);
            }
            if (old != null) {
                old.cycle.gcId = gcId;
            }
            return old;
        }
        if (current == null && gcId != closedId) {
            boolean atStart =
                    title.name().equals("Concurrent reset") || title.name().startsWith("Pause Init Mark");
            current = begin(line, gcId, figures, atStart);
        }
        if (current != null && title.scope().equals("Young")) {
            current.cycle.kind = GcKind.young;
        } else if (title.scope().equals("Global")) {
            old = null;
        }
        return current;
    }

    private Open begin(Line line, long gcId, Figures figures, boolean atStart) {
        Cycle cycle = new Cycle(gcId, GcKind.concurrent, cause);
        cycle.startNs = atStart && output.nowNs() != NONE ? output.nowNs() - figures.durationNs : NONE;
        return new Open(cycle, line.origin());
    }

    private void step(Open open, Line line, Title title, Figures figures) {
        boolean cleanup = title.name().equals(CLEANUP);
        if (cleanup && figures.hasSizes()) {
            open.freedBytes += Math.max(0, figures.usedBefore - figures.usedAfter);
            Long committed = Figures.known(figures.committedAfter);
            Usage heap = open.heap == null ? new Usage(figures.usedBefore, null, committed, null) : open.heap;
            heap.setUsedAfterBytes(figures.usedAfter);
            heap.setCommittedAfterBytes(committed);
            open.heap = heap;
        }
        boolean last = (cleanup && open.lastStep.equals("Pause Final Update Refs"))
                || title.name().endsWith("Final Roots");
        open.lastStep = title.name();
        open.lastLine = line.origin();
        open.lastNs = output.nowNs();
        if (title.scope().equals("Old") && cleanup) {
            send(open, "Concurrent Cycle (Old)", false);
            old = null;
        } else if (last) {
            closeCurrent(false);
        }
    }

    private void closeCurrent(boolean cancelled) {
        if (current != null) {
            send(
                    current,
                    current.cycle.kind == GcKind.young ? "Concurrent Cycle (Young)" : "Concurrent Cycle",
                    cancelled);
            closedId = current.cycle.gcId;
            current = null;
        }
    }

    private void send(Open open, String name, boolean cancelled) {
        GcCollection collection = open.cycle.end(name, open.lastNs);
        collection.setStallsUnreported(true);
        collection.setHeap(cancelled ? null : open.heap);
        collection.setFreedBytes(open.freedBytes);
        collection.setFailures(cancelled ? List.of("Cancelled") : List.of());
        output.add(collection, open.lastNs, open.lastLine);
    }
}
