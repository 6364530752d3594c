package io.heapflux.readers.openj9;

import static io.heapflux.schemas.wire.EventLimits.MAX_DURATION_NS;

import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.List;

/** Times by name. A cycle can repeat an operation thousands of times, so repeats are added up. */
final class Phases {
    private static final int MAX_NAMES = 32;

    private final List<Phase> phases = new ArrayList<>();

    /** Leaves out a time that is unknown or zero. */
    void add(String name, long durationNs) {
        if (durationNs <= 0 || name.isEmpty()) {
            return;
        }
        for (Phase phase : phases) {
            if (phase.getName().equals(name)) {
                phase.setDurationNs(Math.min(MAX_DURATION_NS, phase.getDurationNs() + durationNs));
                return;
            }
        }
        if (phases.size() < MAX_NAMES) {
            phases.add(new Phase(name, durationNs));
        }
    }

    /** Returns the list itself, after which nothing may be added. */
    List<Phase> toList() {
        return phases;
    }
}
