package io.heapflux.engine;

import io.heapflux.engine.gc.ConcurrentMarking;
import io.heapflux.engine.gc.GcPhase;
import io.heapflux.engine.gc.PhaseTimer;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;

/** What has happened so far in a concurrent collection of the old generation. Guarded by the heap's lock. */
final class Cycle {
    private final long gcId;
    private final GcReason reason;
    private final ConcurrentMarking marking;
    private final PhaseTimer firstPause;
    private boolean blocking;
    private long waitedNs;

    Cycle(long gcId, GcReason reason, ConcurrentMarking marking, PhaseTimer firstPause) {
        this.gcId = gcId;
        this.reason = reason;
        this.marking = marking;
        this.firstPause = firstPause;
    }

    long gcId() {
        return gcId;
    }

    GcReason reason() {
        return reason;
    }

    ConcurrentMarking marking() {
        return marking;
    }

    void markBlocking() {
        blocking = true;
    }

    void addWait(long durationNs) {
        waitedNs += durationNs;
    }

    /** Takes the figures of a pause that was recorded as if it were a whole collection. */
    Pause describePause(String name, GcCollection measured, PhaseTimer timer) {
        Pause pause = new Pause();
        pause.setKind(measured.getKind());
        pause.setName(name);
        pause.setGcId(gcId);
        pause.setCause(reason.cause());
        pause.setMarkReason(reason.markReason());
        pause.setAppState(measured.getAppState());
        pause.setDurationNs(timer.elapsedNs());
        pause.setHeap(measured.getHeap());
        pause.setSpaces(measured.getSpaces());
        pause.setPhases(timer.phases());
        return pause;
    }

    /** Widens the record of the final pause to the whole cycle. */
    void describeWhole(GcCollection collection, PhaseTimer finalPause) {
        finalPause.add(GcPhase.TOTAL, finalPause.elapsedNs());
        finalPause.add(GcPhase.CONCURRENT_MARK, firstPause.elapsedNs());
        finalPause.add(GcPhase.WAIT_FOR_MARKING, waitedNs);
        finalPause.addAll(firstPause);
        marking.addTimeTo(finalPause);
        collection.setPhases(finalPause.phases());
        collection.setMarkReason(reason.markReason());
        collection.setBlocking(blocking);
        collection.setDurationNs(finalPause.endNs() - firstPause.startNs());
    }
}
