package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.Cycle;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cycle that CMS has under way. It counts once it has swept, and not if a full GC took over. The log does not say
 * what a sweep freed, so the cycle waits for the next pause to show how far the old generation has shrunk.
 */
final class CmsCycle {
    private final Output output;

    private @Nullable Cycle open;
    private boolean remarked;
    private boolean detailed;

    /** Where the open cycle ended, once it has swept. */
    private @Nullable Origin swept;

    private long endNs;
    private @Nullable Usage oldAtRemark;
    private @Nullable Usage lastOld;
    private long freedBytes;
    private boolean assumedSweep;

    CmsCycle(Output output) {
        this.output = output;
    }

    /** Returns whether a cycle was counted at its remark, because the log has no concurrent phases. */
    boolean assumedSweep() {
        return assumedSweep;
    }

    /** Returns the event of a pause, which the caller must send before it calls {@link #afterPause}. */
    Pause pause(PauseRecord record, long durationNs) {
        detailed |= record.old != null;
        // Without details or causes the two pauses look alike, but they alternate.
        boolean remark = record.remark
                || record.hasInner
                || PauseRecord.FINAL_REMARK.equals(record.cause)
                || (!record.initialMark && record.cause == null && open != null);
        Usage old = record.old == null ? null : record.old.getUsage();
        if (!remark || remarked) {
            sawOld(old);
            close(null);
        }
        Cycle cycle = cycle(record.gcId);
        if (remark) {
            remarked = true;
            oldAtRemark = old;
            lastOld = old;
        } else {
            cycle.startNs = record.startNs;
        }
        return cycle.addPause(remark ? "Pause Remark" : "Pause Initial Mark", durationNs);
    }

    void afterPause(Line line) {
        if (remarked && !detailed && open != null) {
            assumedSweep = true;
            open.startNs = NONE;
            markSwept(line);
            close(null);
        }
    }

    void phase(String name, long durationNs, long gcId, Line line) {
        detailed = true;
        boolean reset = name.equals("Concurrent Reset");
        if (open == null && !name.equals("Concurrent Sweep")) {
            return;
        }
        cycle(gcId).addPhase(name, durationNs);
        if (name.equals("Concurrent Sweep") || (reset && swept != null)) {
            markSwept(line);
        }
    }

    /** Sees a stop-the-world collection before it is sent. */
    void beforeCollection(PauseRecord record, GcCollection collection) {
        if (open == null) {
            return;
        }
        List<Space> spaces = collection.getSpaces();
        sawOld(spaces.size() < 2 ? null : spaces.get(1).getUsage());
        if (open != null && collection.getKind() == GcKind.full) {
            if (!detailed && "Allocation Failure".equals(record.cause)) {
                record.fail(PauseRecord.CONCURRENT_MODE_FAILURE);
            }
            close(null);
        }
    }

    void finish() {
        close(null);
    }

    private void sawOld(@Nullable Usage old) {
        Long shrinkage = lastOld == null || old == null
                ? null
                : HeapSizes.less(lastOld.getUsedAfterBytes(), old.getUsedBeforeBytes());
        if (shrinkage != null) {
            freedBytes = Math.min(freedBytes + shrinkage, EventLimits.MAX_BYTES);
            lastOld = old;
        }
        if (swept != null) {
            close(old);
        }
    }

    private void markSwept(Line line) {
        swept = line.origin();
        endNs = output.nowNs();
    }

    private Cycle cycle(long gcId) {
        if (open == null) {
            open = new Cycle(gcId, GcKind.concurrent, null);
        }
        return open;
    }

    private void close(@Nullable Usage nextOld) {
        if (open != null && swept != null) {
            GcCollection collection = open.end("Concurrent Mark Sweep", endNs);
            if (oldAtRemark != null && nextOld != null) {
                Usage old = new Usage(
                        oldAtRemark.getUsedBeforeBytes(),
                        nextOld.getUsedBeforeBytes(),
                        oldAtRemark.getCommittedAfterBytes(),
                        nextOld.getCommittedAfterBytes());
                collection.setSpaces(List.of(new Space("CMS", Generation.old, old)));
                collection.setFreedBytes(freedBytes);
            }
            output.add(collection, endNs, swept);
        }
        open = null;
        swept = null;
        remarked = false;
        oldAtRemark = null;
        lastOld = null;
        freedBytes = 0;
    }
}
