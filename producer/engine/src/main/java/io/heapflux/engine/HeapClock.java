package io.heapflux.engine;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A heap's time. */
@FunctionalInterface
public interface HeapClock {
    /** Nanoseconds since the Unix epoch. It dates events and measures pauses. */
    long nowNs();

    /**
     * The time by which the heap judges its allocation rate; only differences matter. A program that gives its own
     * logical time here gets the same collections on any machine.
     */
    default long policyNs() {
        return nowNs();
    }

    /** Starts at the wall clock's time and then follows the monotonic clock, so that no adjustment distorts a pause. */
    static HeapClock system() {
        long offsetNs = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
        return () -> offsetNs + System.nanoTime();
    }
}
