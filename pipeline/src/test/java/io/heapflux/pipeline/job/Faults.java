package io.heapflux.pipeline.job;

import java.util.Random;
import java.util.function.IntSupplier;
import org.apache.kafka.common.errors.TimeoutException;

/** Strikes at one lane's calls to Kafka. */
final class Faults {
    /** The process is gone, and runs none of its code any more. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;
    }

    final Random random;
    private final IntSupplier oneIn;
    private final Runnable freeze;
    private final Runnable rebalance;

    /** A rate of 0 turns them off. */
    Faults(Random random, IntSupplier oneIn, Runnable freeze, Runnable rebalance) {
        this.random = random;
        this.oneIn = oneIn;
        this.freeze = freeze;
        this.rebalance = rebalance;
    }

    /** Returns how long an answer is under way. */
    long delayMs() {
        return oneIn.getAsInt() > 0 && random.nextInt(4) == 0 ? random.nextInt(2000) : 0;
    }

    void maybeStrike() {
        if (oneIn.getAsInt() > 0 && random.nextInt(oneIn.getAsInt()) == 0) {
            switch (random.nextInt(4)) {
                case 0 -> throw new Crash();
                case 1 -> throw new TimeoutException("no answer");
                case 2 -> freeze.run();
                default -> rebalance.run();
            }
        }
    }
}
