package io.heapflux.engine.gc;

import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.space.SweptSpace;

/** How the spaces are collected: copying for the young generation, mark and sweep for the old. */
public final class GenerationalPlan {
    private final Spaces spaces;
    private final Roots roots;
    private final Marker marker;
    private final IntStack unscanned = new IntStack();

    public GenerationalPlan(Spaces spaces, Roots roots) {
        this.spaces = spaces;
        this.roots = roots;
        this.marker = new Marker(spaces.memory());
    }

    /** The mutators must be stopped and their thread-local heaps flushed. */
    public Survival collectYoung(PhaseTimer timer) {
        Evacuation evacuation = new Evacuation(spaces, unscanned);
        evacuation.updateRoots(roots);
        timer.end("UpdateRoot");
        Survival survival = evacuation.complete();
        timer.end("Evacuate");
        return survival;
    }

    /**
     * Leaves exactly the reachable objects. Sweeping comes before evacuation: it makes room for promotion, and takes
     * the slots of dead objects out of the remembered set, where they would keep young garbage alive.
     */
    public Survival collectAll(PhaseTimer timer) {
        spaces.memory().clearMarks();
        marker.markRoots(roots);
        marker.drain();
        timer.end("Mark");
        spaces.oldGeneration().forEach(SweptSpace::sweep);
        timer.end("Sweep");
        return collectYoung(timer);
    }
}
