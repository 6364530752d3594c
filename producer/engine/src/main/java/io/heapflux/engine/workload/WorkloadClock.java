package io.heapflux.engine.workload;

import io.heapflux.engine.HeapClock;
import java.util.concurrent.locks.LockSupport;

/** Heap time: the real time that has passed, plus the waiting that was skipped. Used by one thread. */
final class WorkloadClock implements HeapClock {
    private final HeapClock real = HeapClock.system();
    private final long headStartNs;
    private final long skippableNs;
    private long startNs;
    private long skippedNs;
    private long scheduledNs;

    WorkloadClock(WorkloadSettings settings) {
        headStartNs = settings.headStart().toNanos();
        skippableNs = settings.fastForward() ? Long.MAX_VALUE : headStartNs;
    }

    /** Begins the schedule. Called once the heap exists, so that loading its classes does not shorten the run. */
    void start() {
        startNs = nowNs();
    }

    @Override
    public long nowNs() {
        return real.nowNs() - headStartNs + skippedNs;
    }

    /** When the current work was due, so that neither a slow machine nor a long pause changes the heap's sizing. */
    @Override
    public long policyNs() {
        return scheduledNs;
    }

    /** Whether waiting is still skipped. */
    boolean isSkipping() {
        return skippedNs < skippableNs;
    }

    long elapsedNs() {
        return nowNs() - startNs;
    }

    /** Skips or sleeps until so much heap time has passed since the start, or the thread is interrupted. */
    void advanceTo(long dueNs) {
        scheduledNs = dueNs;
        skippedNs += Math.min(Math.max(0, dueNs - elapsedNs()), skippableNs - skippedNs);
        while (elapsedNs() < dueNs && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(dueNs - elapsedNs());
        }
    }
}
