package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.schemas.wire.EventLimits.MAX_BYTES;
import static io.heapflux.schemas.wire.EventLimits.MAX_DURATION_NS;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What happens while the world is stopped once: any number of collections, or steps of concurrent ones. */
final class Stop {
    static final String ALLOCATION_FAILURE = "allocation failure";
    static final String EXPLICIT = "explicit";
    static final String ACCESS = "exclusive access";

    private static final int MAX_COLLECTIONS = 64;

    final Phases phases = new Phases();
    final List<Cycle> ended = new ArrayList<>(2);

    /** Those that belong to the pause's last collection, though they are logged outside it. */
    final Set<String> failures = new LinkedHashSet<>();

    @Nullable
    String cause;

    /** The cycle that it last worked on. */
    @Nullable
    Cycle cycle;

    /** An allocation or an explicit call led to it. */
    boolean requested;

    boolean explicit;
    long accessNs = BAD;

    private long userNs = BAD;
    private long systemNs = BAD;
    private long realNs = BAD;
    private long allocatedBytes = BAD;
    private long discardedBytes = BAD;
    private long tlhBytes = BAD;
    private long directBytes = BAD;
    private long leafBytes = BAD;

    void request(String why, boolean byCall) {
        cause = why;
        requested = true;
        explicit = byCall;
    }

    void percolate(Tag tag) {
        cause = tag.has(Attribute.REASON) ? "percolate: " + tag.text(Attribute.REASON) : "percolate";
    }

    /** Concurrent marking that gives way to an explicit call has not failed. */
    void interruptMarking(String failure) {
        if (!explicit) {
            failures.add(failure);
        }
    }

    /** An aborted scavenge has collected nothing, and is one collection with the global that takes over. */
    void end(Cycle finished) {
        Cycle previous = ended.isEmpty() ? null : ended.get(ended.size() - 1);
        if (previous != null && previous.isAbortedScavenge() && finished.kind() == GcKind.full) {
            ended.remove(ended.size() - 1);
            finished.failures.addAll(previous.failures);
            finished.phases.add(Cycle.SCAVENGE, previous.workNs);
            finished.before = previous.before == null ? finished.before : previous.before;
        }
        if (finished.worked && ended.size() < MAX_COLLECTIONS) {
            ended.add(finished);
        }
    }

    void addCpu(long user, long system, long real) {
        if (user != BAD && system != BAD && real != BAD) {
            userNs = Figures.plus(userNs, user, MAX_DURATION_NS);
            systemNs = Figures.plus(systemNs, system, MAX_DURATION_NS);
            realNs = Figures.plus(realNs, real, MAX_DURATION_NS);
        }
    }

    void addAllocated(long total, long discarded) {
        allocatedBytes = Figures.plus(allocatedBytes, total, MAX_BYTES);
        discardedBytes = Figures.plus(discardedBytes, discarded, MAX_BYTES);
    }

    void addAllocatedParts(long tlh, long direct, long leaves) {
        tlhBytes = Figures.plus(tlhBytes, tlh, MAX_BYTES);
        directBytes = Figures.plus(directBytes, direct, MAX_BYTES);
        leafBytes = Figures.plus(leafBytes, leaves, MAX_BYTES);
    }

    @Nullable
    CpuTime cpu() {
        return realNs == BAD ? null : new CpuTime(userNs, systemNs, realNs);
    }

    /** The log's TLH bytes are fresh less discarded, and only newer JVMs say how many were discarded. */
    @Nullable
    Allocation allocation() {
        if (allocatedBytes == BAD) {
            return null;
        }
        Allocation allocation = new Allocation();
        allocation.setAllocatedBytes(allocatedBytes);
        allocation.setTlhUsedBytes(Figures.known(tlhBytes));
        allocation.setDirectBytes(Figures.known(directBytes));
        allocation.setArrayletLeafBytes(Figures.known(leafBytes));
        if (tlhBytes != BAD && discardedBytes != BAD) {
            allocation.setTlhFreshBytes(Figures.plus(tlhBytes, discardedBytes, MAX_BYTES));
            allocation.setTlhDiscardedBytes(discardedBytes);
        }
        return allocation;
    }

    /** Returns it as a step of its cycle, or as a pause in which nothing was collected. */
    Pause toPause(long durationNs) {
        Pause pause = new Pause();
        pause.setKind(GcKind.other);
        pause.setName(ACCESS);
        pause.setCause(cause);
        pause.setDurationNs(durationNs);
        phases.add(ACCESS, accessNs);
        pause.setPhases(phases.toList());
        pause.setSpaces(List.of());
        pause.setCpu(cpu());
        if (cycle != null) {
            pause.setKind(cycle.kind());
            pause.setName(cycle.type + (ended.contains(cycle) ? " final" : cycle.worked ? " increment" : " kickoff"));
            pause.setGcId(Figures.known(cycle.id));
            pause.setCause(cycle.cause);
            pause.setMarkReason(cycle.kickoffReason);
            if (cycle.finalStep && cycle.before != null && cycle.after != null) {
                pause.setHeap(cycle.before.heapUntil(cycle.after));
                pause.setSpaces(cycle.before.spacesUntil(cycle.after));
            }
        }
        return pause;
    }
}
