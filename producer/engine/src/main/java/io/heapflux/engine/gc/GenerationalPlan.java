package io.heapflux.engine.gc;

import io.heapflux.engine.memory.IntStack;

/**
 * How a heap's spaces are collected: copying for the young generation, and marking, sweeping and compacting for the
 * old. For each method the mutators must be stopped and their thread-local heaps flushed.
 *
 * <p>Whatever sweeps must be followed by {@link #evacuateYoung} in the same pause. In that order sweeping makes room
 * for promotion, and takes the slots of dead objects out of the remembered set, where they would keep young garbage.
 */
public final class GenerationalPlan {
    private final Spaces spaces;
    private final Globals globals;
    private final Roots roots;
    private final Roots rootsAndYoung;
    private final IntStack unscanned = new IntStack();

    public GenerationalPlan(Spaces spaces, Roots handles, Globals globals) {
        this.spaces = spaces;
        this.globals = globals;
        this.roots = handles.and(globals.roots());
        this.rootsAndYoung = roots.and(new YoungReferents(spaces, roots, globals.weakRoots()));
    }

    /** Pass true while a concurrent marking is in progress. */
    public Survival evacuateYoung(PhaseTimer timer, boolean marking) {
        Evacuation evacuation = new Evacuation(spaces, unscanned, marking);
        evacuation.evacuateReferents(roots);
        timer.end(GcPhase.UPDATE_ROOT);
        evacuation.evacuateReferents(spaces.toYoung()::update);
        timer.end(GcPhase.UPDATE_REFERENCE);
        Survival survival = evacuation.complete();
        timer.end(GcPhase.EVACUATE_SPACE);
        globals.updateWeak(evacuation::survivor, timer);
        return survival;
    }

    /** Leaves exactly the reachable objects in the old generation. */
    public void markAndSweep(PhaseTimer timer) {
        Marker marker = Marker.ofBothGenerations(spaces.memory());
        roots.forEach(marker::shade);
        timer.end(GcPhase.MARK_ROOTS);
        marker.drain();
        timer.end(GcPhase.MARK);
        sweep(marker, timer);
    }

    /** Takes the snapshot. The marker never reads young objects, which move, so what they refer to is shaded now. */
    public ConcurrentMarking beginMarking(PhaseTimer timer) {
        Marker marker = Marker.ofOldGeneration(spaces.memory());
        rootsAndYoung.forEach(marker::shade);
        timer.end(GcPhase.MARK_ROOTS);
        return new ConcurrentMarking(marker);
    }

    public void remarkAndSweep(ConcurrentMarking marking, PhaseTimer timer) {
        Marker marker = marking.complete();
        timer.end(GcPhase.REMARK);
        sweep(marker, timer);
    }

    /** Follows {@link #markAndSweep}, and returns the bytes moved. */
    public long compact(PhaseTimer timer) {
        Compaction compaction =
                new Compaction(spaces.old(), rootsAndYoung.and(globals.allWeak()), spaces::remember, timer);
        return compaction.packRuns() + compaction.packRegions();
    }

    /** Includes every reference from this heap to a shared one, and reads no old object to find them. */
    public Roots sharedReferents() {
        return rootsAndYoung.and(spaces.toShared()::update);
    }

    public void verify() {
        HeapVerifier.verify(spaces, roots, globals.allWeak());
    }

    private void sweep(Marker marker, PhaseTimer timer) {
        globals.updateWeak(marker::survivor, timer);
        spaces.old().sweep();
        spaces.toShared().prune();
        timer.end(GcPhase.SWEEP);
    }
}
