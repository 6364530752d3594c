package io.heapflux.engine.workload;

/** A program that works in ticks. What it does in one depends on its seed and the tick's number, never on a clock. */
interface Application {
    int TICKS_PER_SECOND = 50;

    /** Does one tick's work, and leaves no new handle open. */
    void work(long tick);
}
