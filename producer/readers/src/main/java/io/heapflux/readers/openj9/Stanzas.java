package io.heapflux.readers.openj9;

import static io.heapflux.readers.openj9.Attribute.BYTES;
import static io.heapflux.readers.openj9.Attribute.CONTEXT_ID;
import static io.heapflux.readers.openj9.Attribute.DURATION;
import static io.heapflux.readers.openj9.Attribute.FREE;
import static io.heapflux.readers.openj9.Attribute.ID;
import static io.heapflux.readers.openj9.Attribute.REASON;
import static io.heapflux.readers.openj9.Attribute.TIME;
import static io.heapflux.readers.openj9.Attribute.TOTAL;
import static io.heapflux.readers.openj9.Attribute.TYPE;

import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcKind;
import org.jspecify.annotations.Nullable;

/** Today's format, in which {@code exclusive-start} and {@code exclusive-end} enclose each pause. */
final class Stanzas {
    private final Runs runs;
    private final Findings findings;

    /** The tag that the next {@code mem-info} stands in. One after a sweep belongs to neither end of a collection. */
    private Element parent = Element.VERBOSEGC;

    private @Nullable Memory memory;
    private @Nullable String kickoffReason;
    private boolean finalStepAnnounced;

    Stanzas(Runs runs, Findings findings) {
        this.runs = runs;
        this.findings = findings;
    }

    void read(Tag tag, Line line) {
        JvmRun run = runs.current();
        if (tag.has(ID) && tag.has(Attribute.TIMESTAMP)) {
            run.moveTo(tag);
            parent = tag.element;
        }
        Stop stop = run.stop;
        switch (tag.element) {
            case EXCLUSIVE_START -> startPause(run, line);
            case RESPONSE_INFO -> stop.accessNs = tag.number(TIME);
            case EXCLUSIVE_END -> endPause(run, tag, line);
            case AF_START -> stop.request(Stop.ALLOCATION_FAILURE, false);
            case SYS_START -> stop.request(tag.has(REASON) ? tag.text(REASON) : Stop.EXPLICIT, true);
            case ALLOCATION_TAXATION -> stop.cause = "allocation taxation";
            case PERCOLATE_COLLECT -> stop.percolate(tag);
            case KICKOFF -> kickoffReason = tag.has(REASON) ? tag.text(REASON) : null;
            case CONCURRENT_COLLECTION_START, CONCURRENT_GLOBAL_FINAL -> finalStepAnnounced = true;
            case AF_END, SYS_END -> stop.requested = true;
            case CONCURRENT_HALTED -> stop.interruptMarking(Failures.CONCURRENT_HALTED);
            case CONCURRENT_ABORTED -> stop.interruptMarking(Failures.CONCURRENT_ABORTED);
            case ALLOCATION_UNSATISFIED -> stop.failures.add(Failures.ALLOCATION_UNSATISFIED);
            case ALLOCATION_STATS ->
                stop.addAllocated(tag.number(Attribute.ALLOCATED), tag.number(Attribute.DISCARDED));
            case ALLOCATED_BYTES ->
                stop.addAllocatedParts(
                        tag.number(Attribute.TLH), tag.number(Attribute.NON_TLH), tag.number(Attribute.ARRAYLET_LEAF));
            case WARNING -> warn(run, Failures.ofWarning(tag));
            case CYCLE_START -> startCycle(run, tag);
            case CYCLE_CONTINUE, GC_START, GC_OP, GC_END, CYCLE_END -> {
                if (tag.has(CONTEXT_ID)) {
                    readStep(run, tag, line);
                } else {
                    findings.unrecognised(line);
                }
            }
            default -> {
                if (run.active != null) {
                    readDetail(run.active, tag);
                }
            }
        }
    }

    private void startPause(JvmRun run, Line line) {
        if (run.isStopped()) {
            // The end of the previous pause is lost.
            findings.unrecognised(line);
        }
        finalStepAnnounced = false;
        run.startPause();
    }

    private void endPause(JvmRun run, Tag tag, Line line) {
        Cycle cycle = run.stop.cycle;
        // The log began after the tag that says why a global ran. A full one would have answered a request.
        if (!run.isStopped() && !run.stop.requested && cycle != null && cycle.type.equals(Cycle.GLOBAL)) {
            cycle.finalStep = cycle.worked;
        }
        if (tag.has(DURATION)) {
            run.send(run.stop, tag.number(DURATION), line);
        } else {
            findings.unrecognised(line);
        }
        run.endPause();
    }

    private static void warn(JvmRun run, @Nullable String failure) {
        if (failure != null) {
            (run.active == null ? run.stop.failures : run.active.failures).add(failure);
        }
    }

    private void startCycle(JvmRun run, Tag tag) {
        Cycle cycle = run.activate(tag.number(ID), tag.text(TYPE));
        cycle.startNs = run.nowNs;
        cycle.cause = run.stop.cause;
        if (cycle.type.equals(Cycle.GLOBAL)) {
            if (!run.stop.requested) {
                cycle.cause = kickoffReason;
                cycle.kickoffReason = kickoffReason;
            }
            kickoffReason = null;
        }
        run.stop.cycle = cycle;
    }

    private void readStep(JvmRun run, Tag tag, Line line) {
        String type = tag.text(TYPE);
        Cycle cycle = run.activate(tag.number(CONTEXT_ID), "");
        if (cycle.type.isEmpty() && tag.element != Element.GC_OP) {
            cycle.type = type;
        }
        switch (tag.element) {
            case CYCLE_CONTINUE -> {
                cycle.type = tag.text(Attribute.NEW_TYPE);
                run.stop.interruptMarking(Failures.CONCURRENT_HALTED);
            }
            case GC_START -> startWork(run.stop, cycle);
            case GC_OP -> readOperation(run, cycle, type, tag.number(TIME));
            case GC_END -> {
                cycle.worked = true;
                cycle.workNs = tag.number(DURATION);
                run.stop.cycle = cycle;
                run.stop.addCpu(tag.number(Attribute.USER_TIME), tag.number(Attribute.SYSTEM_TIME), cycle.workNs);
            }
            default -> {
                run.close(cycle);
                if (cycle.hasQuanta) {
                    cycle.type = Cycle.GLOBAL;
                    run.sendBetweenPauses(cycle, line);
                } else {
                    run.stop.end(cycle);
                }
            }
        }
    }

    private void startWork(Stop stop, Cycle cycle) {
        cycle.worked = true;
        cycle.after = null;
        stop.cycle = cycle;
        if (finalStepAnnounced && cycle.type.equals(Cycle.GLOBAL)) {
            cycle.finalStep = true;
            finalStepAnnounced = false;
        }
        if (cycle.kind() == GcKind.full) {
            cycle.cause = stop.cause == null ? cycle.cause : stop.cause;
            cycle.before = null;
        }
    }

    private static void readOperation(JvmRun run, Cycle cycle, String type, long durationNs) {
        cycle.phases.add(type, durationNs);
        if (run.isStopped()) {
            run.stop.phases.add(type, durationNs);
        }
        if (type.equals(Cycle.SCAVENGE)) {
            // Nothing is logged of survivors when there are none.
            cycle.survive(0, 0);
        } else if (type.equals(Metronome.SYNCHRONOUS)) {
            cycle.workNs = durationNs;
        }
    }

    private void readDetail(Cycle cycle, Tag tag) {
        String type = tag.text(TYPE);
        switch (tag.element) {
            case MEM_INFO -> readHeap(cycle, tag);
            case MEM -> {
                if (memory != null && tag.has(FREE) && tag.has(TOTAL)) {
                    memory.describe(type, tag.number(FREE), tag.number(TOTAL));
                }
            }
            case MEMORY_COPIED, MEMORY_TRACED -> {
                if (type.equals("tenure")) {
                    cycle.survive(0, tag.number(BYTES));
                } else if (type.equals("nursery") || type.equals("eden")) {
                    cycle.survive(tag.number(BYTES), 0);
                }
            }
            case COPY_FAILED -> {
                // What does not fit the survivor space is merely tenured early.
                if (type.equals("tenure")) {
                    cycle.failures.add(Failures.FAILED_TENURE);
                }
            }
            case HEAP_RESIZE -> cycle.phases.add("heap resize", tag.number(TIME));
            default -> {}
        }
    }

    private void readHeap(Cycle cycle, Tag tag) {
        memory = tag.has(FREE) && tag.has(TOTAL) ? new Memory(tag.number(FREE), tag.number(TOTAL)) : null;
        if (parent == Element.GC_END) {
            cycle.after = memory;
        } else if (parent == Element.GC_START && cycle.before == null) {
            cycle.before = memory;
        }
    }
}
