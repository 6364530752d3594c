package io.heapflux.bench.rig;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;

/** Waiting for other processes, always with a deadline. */
public final class Wait {
    /** Far beyond what anything takes on a busy machine, so that reaching it means stuck. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final long POLL_MS = 100;

    private Wait() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        if (!within(PATIENCE, condition)) {
            throw new IllegalStateException("waited " + PATIENCE.toSeconds() + " s in vain for " + what);
        }
    }

    /** Returns whether the condition came to hold. A cluster that cannot answer yet is asked again. */
    public static boolean within(Duration limit, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (true) {
            boolean last = System.nanoTime() - start > limit.toNanos();
            try {
                if (condition.call()) {
                    return true;
                }
            } catch (ExecutionException e) {
                if (last || !(e.getCause() instanceof KafkaException)) {
                    throw e;
                }
            }
            if (last) {
                return false;
            }
            Thread.sleep(POLL_MS);
        }
    }

    public static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
