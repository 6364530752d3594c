package io.heapflux.engine.gc;

import io.heapflux.schemas.events.Phase;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Times one pause as phases that follow each other without a gap, so that those without a parent add up to it. */
public final class PhaseTimer {
    private final LongSupplier clock;
    private final Map<GcPhase, Long> durations = new EnumMap<>(GcPhase.class);
    private final long startNs;
    private long endNs;

    /** Starts the first phase. */
    public PhaseTimer(LongSupplier clock) {
        this.clock = clock;
        this.startNs = clock.getAsLong();
        this.endNs = startNs;
    }

    /** Ends the current phase and starts the next. A phase that comes twice is listed once, with the sum. */
    public void end(GcPhase phase) {
        long nowNs = clock.getAsLong();
        add(phase, nowNs - endNs);
        endNs = nowNs;
    }

    /** Adds time that was measured elsewhere. */
    public void add(GcPhase phase, long durationNs) {
        for (GcPhase part = phase; part != null; part = part.parent) {
            durations.merge(part, durationNs, Long::sum);
        }
    }

    public void addAll(PhaseTimer other) {
        other.durations.forEach((phase, durationNs) -> durations.merge(phase, durationNs, Long::sum));
    }

    public long startNs() {
        return startNs;
    }

    public long endNs() {
        return endNs;
    }

    public long elapsedNs() {
        return endNs - startNs;
    }

    public List<Phase> phases() {
        List<Phase> phases = new ArrayList<>(durations.size());
        durations.forEach((phase, durationNs) -> phases.add(new Phase(phase.arkName, durationNs)));
        return phases;
    }
}
