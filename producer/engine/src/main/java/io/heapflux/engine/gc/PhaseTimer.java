package io.heapflux.engine.gc;

import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Times one pause as phases that follow each other without a gap, so that they add up to it. */
public final class PhaseTimer {
    private final LongSupplier clock;
    private final List<Phase> phases = new ArrayList<>();
    private final long startNs;
    private long endNs;

    /** Starts the first phase. */
    public PhaseTimer(LongSupplier clock) {
        this.clock = clock;
        this.startNs = clock.getAsLong();
        this.endNs = startNs;
    }

    /** Ends the current phase, under Ark's name for it, and starts the next. */
    public void end(String name) {
        long nowNs = clock.getAsLong();
        phases.add(new Phase(name, nowNs - endNs));
        endNs = nowNs;
    }

    public long startNs() {
        return startNs;
    }

    public long endNs() {
        return endNs;
    }

    public List<Phase> phases() {
        return phases;
    }
}
