package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.schemas.wire.EventLimits.MAX_DURATION_NS;

import io.heapflux.readers.text.Line;
import org.jspecify.annotations.Nullable;

/** Metronome's heartbeats, which sum up many short pauses, and its synchronous GCs, which are one pause each. */
final class Metronome {
    static final String SYNCHRONOUS = "syncgc";

    private final Runs runs;

    Metronome(Runs runs) {
        this.runs = runs;
    }

    void read(Tag tag, Line line) {
        JvmRun run = runs.current();
        Cycle cycle = run.active;
        if (cycle == null) {
            return;
        }
        switch (tag.element) {
            case QUANTA -> {
                double totalNs =
                        (double) Math.max(0, tag.number(Attribute.QUANTUM_COUNT)) * tag.number(Attribute.MEAN_TIME);
                cycle.hasQuanta = true;
                cycle.phases.add(tag.text(Attribute.QUANTUM_TYPE), (long) Math.min((double) MAX_DURATION_NS, totalNs));
            }
            case FREE_MEM -> {
                // Free memory falls while it marks and rises while it sweeps.
                Memory fullest = heap(tag.number(Attribute.MIN_BYTES));
                if (cycle.before == null || (fullest != null && fullest.usedBytes() > cycle.before.usedBytes())) {
                    cycle.before = fullest;
                }
                cycle.after = heap(tag.number(Attribute.MAX_BYTES));
            }
            case SYNCGC_INFO -> cycle.cause = tag.has(Attribute.REASON) ? tag.text(Attribute.REASON) : null;
            default -> endSynchronous(run, cycle, tag, line);
        }
    }

    /** A synchronous GC finishes the cycle that was under way, which makes that a full collection. */
    private void endSynchronous(JvmRun run, Cycle cycle, Tag delta, Line line) {
        if (cycle.workNs == BAD || !delta.text(Attribute.TYPE).equals("heap")) {
            return;
        }
        Stop stop = new Stop();
        cycle.type = Cycle.GLOBAL;
        cycle.worked = true;
        cycle.before = heap(delta.number(Attribute.BYTES_BEFORE));
        cycle.after = heap(delta.number(Attribute.BYTES_AFTER));
        stop.end(cycle);
        run.close(cycle);
        run.send(stop, cycle.workNs, line);
    }

    /** Metronome commits its whole heap at the start, and logs only what is free. */
    private @Nullable Memory heap(long freeBytes) {
        long totalBytes = runs.header().maxHeapBytes;
        return freeBytes == BAD || totalBytes == BAD ? null : new Memory(freeBytes, totalBytes);
    }
}
