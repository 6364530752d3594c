package io.heapflux.readers.openj9;

import static io.heapflux.readers.openj9.Attribute.BYTES;
import static io.heapflux.readers.openj9.Attribute.FREE_BYTES;
import static io.heapflux.readers.openj9.Attribute.TOTAL_BYTES;
import static io.heapflux.readers.openj9.Attribute.TYPE;
import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;
import static io.heapflux.schemas.wire.EventLimits.MAX_BYTES;

import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import org.jspecify.annotations.Nullable;

/**
 * The format of IBM Java 5 and 6. Each {@code af}, {@code sys} or {@code con event="collection"} is a pause, which ends
 * with its total time. Each {@code gc} in it is a collection, which ends with its own time and the tenured space.
 */
final class OldStanzas {
    private final Runs runs;
    private final Findings findings;

    private @Nullable Stop stop;
    private @Nullable Cycle cycle;
    private @Nullable Memory memory;
    private @Nullable String kickoffReason;
    private boolean finalStep;
    private long stampNs = NONE;
    private long previousStampNs = NONE;
    private long kickoffNs = NONE;
    private long nurseryFreeBytes;
    private long nurseryBytes = BAD;

    OldStanzas(Runs runs, Findings findings) {
        this.runs = runs;
        this.findings = findings;
    }

    boolean isInsideRecord() {
        return stop != null;
    }

    void read(Tag tag, Line line) {
        String event = tag.element == Element.CON ? tag.text(Attribute.EVENT) : "";
        if (tag.element == Element.AF || tag.element == Element.SYS || event.equals("collection")) {
            startPause(tag, line);
        } else if (event.equals("kickoff")) {
            kickoffNs = tag.stampNs();
        } else if (tag.element == Element.KICKOFF) {
            kickoffReason = tag.has(Attribute.REASON) ? tag.text(Attribute.REASON) : null;
        } else if (tag.element == Element.GC && tag.has(Attribute.TIMESTAMP) && tag.has(Attribute.INTERVAL)) {
            // Metronome's records in this format are not read.
            findings.unrecognised(line);
        } else if (stop != null) {
            readInPause(stop, tag, event, line);
        }
    }

    private void startPause(Tag tag, Line line) {
        if (!tag.has(Attribute.ID) || !tag.has(Attribute.INTERVAL)) {
            return;
        }
        if (stop != null) {
            // The end of the previous pause is lost.
            findings.unrecognised(line);
        }
        stop = new Stop();
        stampNs = tag.stampNs();
        finalStep = tag.element == Element.CON;
        if (!finalStep) {
            boolean explicit = tag.element == Element.SYS;
            stop.request(explicit ? Stop.EXPLICIT : Stop.ALLOCATION_FAILURE, explicit);
        }
        cycle = null;
        memory = null;
        nurseryBytes = BAD;
    }

    private void readInPause(Stop pause, Tag tag, String event, Line line) {
        switch (tag.element) {
            case GC -> startCollection(pause, tag);
            case TIME -> readTime(pause, tag, line);
            case PERCOLATING_COLLECT -> pause.percolate(tag);
            case NURSERY -> {
                nurseryFreeBytes = tag.number(FREE_BYTES);
                nurseryBytes = nurseryFreeBytes == BAD ? BAD : tag.number(TOTAL_BYTES);
            }
            case TENURED -> readTenured(pause, tag);
            case TLH, NONTLH -> {
                long bytes = tag.number(Attribute.ALLOC_BYTES);
                boolean tlh = tag.element == Element.TLH;
                pause.addAllocated(bytes, BAD);
                pause.addAllocatedParts(tlh ? bytes : BAD, tlh ? BAD : bytes, BAD);
            }
            case CON -> {
                if (event.equals("halted") || event.equals("aborted")) {
                    pause.interruptMarking(
                            event.equals("halted") ? Failures.CONCURRENT_HALTED : Failures.CONCURRENT_ABORTED);
                }
            }
            case WARNING -> {
                String failure = Failures.ofWarning(tag);
                if (failure != null) {
                    (cycle == null ? pause.failures : cycle.failures).add(failure);
                }
            }
            default -> {
                if (cycle != null) {
                    readInCollection(cycle, tag);
                }
            }
        }
    }

    private void startCollection(Stop pause, Tag tag) {
        if (!tag.has(Attribute.TOTAL_ID)) {
            return;
        }
        boolean scavenge = tag.text(TYPE).equals("scavenger");
        long id = tag.number(Attribute.TOTAL_ID);
        runs.advanceInOrder(id, stampNs);
        Cycle started = new Cycle(id, scavenge ? Cycle.SCAVENGE : tag.text(TYPE));
        started.worked = true;
        started.before = memory;
        started.cause = pause.cause;
        if (scavenge) {
            started.survive(0, 0);
        } else {
            if (finalStep) {
                started.finalStep = true;
                started.startNs = kickoffNs;
                started.cause = kickoffReason;
                started.kickoffReason = kickoffReason;
            }
            kickoffNs = NONE;
            kickoffReason = null;
        }
        cycle = started;
        pause.cycle = started;
    }

    private static void readInCollection(Cycle gc, Tag tag) {
        if (tag.element == Element.FLIPPED) {
            gc.survive(tag.number(BYTES), 0);
        } else if (tag.element == Element.FAILED && tag.text(TYPE).equals("tenured")) {
            gc.failures.add(Failures.FAILED_TENURE);
        } else if (tag.element == Element.TIMESMS) {
            gc.phases.add("mark", tag.number(Attribute.MARK));
            gc.phases.add("sweep", tag.number(Attribute.SWEEP));
            gc.phases.add("compact", tag.number(Attribute.COMPACT));
            gc.workNs = tag.number(Attribute.TOTAL);
        }
    }

    /** The element gives either the bytes promoted or the space, and the space is the last part of a heap's sizes. */
    private void readTenured(Stop pause, Tag tag) {
        if (tag.has(BYTES) && cycle != null) {
            cycle.survive(0, tag.number(BYTES));
        }
        if (!tag.has(FREE_BYTES) || !tag.has(TOTAL_BYTES)) {
            return;
        }
        boolean hasNursery = nurseryBytes != BAD;
        memory = new Memory(
                tag.number(FREE_BYTES) + (hasNursery ? nurseryFreeBytes : 0),
                Figures.plus(tag.number(TOTAL_BYTES), nurseryBytes, MAX_BYTES));
        if (hasNursery) {
            memory.describe("nursery", nurseryFreeBytes, nurseryBytes);
        }
        if (cycle != null) {
            cycle.after = memory;
            if (!cycle.type.equals(Cycle.SCAVENGE)) {
                pause.end(cycle);
                cycle = null;
            }
        }
    }

    private void readTime(Stop pause, Tag tag, Line line) {
        long durationNs = tag.number(Attribute.TOTAL_TIME);
        if (tag.has(Attribute.ACCESS_TIME)) {
            pause.accessNs = tag.number(Attribute.ACCESS_TIME);
        } else if (durationNs != BAD && cycle != null) {
            cycle.workNs = durationNs;
            pause.end(cycle);
            cycle = null;
        } else if (durationNs != BAD) {
            JvmRun run = runs.current();
            // Stamps are cut to seconds, so a pause can seem to begin before the last one has ended.
            boolean overlaps = stampNs == NONE || (run.nowNs > stampNs && stampNs >= previousStampNs);
            long beganNs = overlaps ? run.nowNs : stampNs;
            previousStampNs = stampNs;
            run.nowNs = beganNs == NONE ? NONE : beganNs + durationNs;
            run.send(pause, durationNs, line);
            stop = null;
        }
    }
}
