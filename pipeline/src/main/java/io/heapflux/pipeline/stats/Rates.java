package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Survival;
import io.heapflux.schemas.results.SurvivalRates;
import org.jspecify.annotations.Nullable;

/** Figures from sums. Each is a ratio of sums, and null where nothing was measured. */
final class Rates {
    private Rates() {}

    static double millis(long ns) {
        return ns / 1e6;
    }

    static @Nullable Double gcTimeMs(Counters sums) {
        return sums.get(Counter.UNTIMED_COLLECTIONS) > 0 ? null : millis(sums.get(Counter.GC_TIME_NS));
    }

    static @Nullable Double blockingTimeMs(Counters sums) {
        return sums.get(Counter.UNTIMED_BLOCKING_COLLECTIONS) > 0 ? null : millis(sums.get(Counter.BLOCKING_TIME_NS));
    }

    static Survival survival(Counters sums) {
        return new Survival(
                survival(
                        sums.get(Counter.COPIED_OF_USED_BYTES),
                        sums.get(Counter.PROMOTED_OF_USED_BYTES),
                        sums.get(Counter.YOUNG_USED_BYTES)),
                survival(
                        sums.get(Counter.COPIED_OF_COMMITTED_BYTES),
                        sums.get(Counter.PROMOTED_OF_COMMITTED_BYTES),
                        sums.get(Counter.YOUNG_COMMITTED_BYTES)),
                sums.get(Counter.ESTIMATED_SURVIVALS) > 0);
    }

    private static @Nullable SurvivalRates survival(long copied, long promoted, long youngBytes) {
        double young = (double) youngBytes;
        return young <= 0
                ? null
                : new SurvivalRates(copied / young, promoted / young, Math.min(1, (copied + promoted) / young));
    }

    /** Returns NaN where it is unknown. */
    static double survivalOfCommitted(Counters sums) {
        long survived = sums.get(Counter.COPIED_OF_COMMITTED_BYTES) + sums.get(Counter.PROMOTED_OF_COMMITTED_BYTES);
        return Math.min(1, survived / (double) sums.get(Counter.YOUNG_COMMITTED_BYTES));
    }

    static @Nullable Long promotedBytes(Counters sums) {
        boolean known = sums.get(Counter.YOUNG_USED_BYTES) > 0 || sums.get(Counter.YOUNG_COMMITTED_BYTES) > 0;
        return known
                ? Math.max(sums.get(Counter.PROMOTED_OF_USED_BYTES), sums.get(Counter.PROMOTED_OF_COMMITTED_BYTES))
                : null;
    }

    static @Nullable Long allocatedBytes(Counters sums) {
        return sums.get(Counter.ALLOCATION_TIME_NS) > 0 ? Math.max(0, sums.get(Counter.ALLOCATED_BYTES)) : null;
    }

    static @Nullable Double aliveRate(Counters sums) {
        double committed = (double) sums.get(Counter.ALIVE_COMMITTED_BYTES);
        return committed <= 0 ? null : sums.get(Counter.ALIVE_BYTES) / committed;
    }

    static @Nullable Double allocationBytesPerSecond(Counters sums) {
        double seconds = sums.get(Counter.ALLOCATION_TIME_NS) / 1e9;
        // Logs round their sizes, so a quiet stretch can seem to have allocated less than nothing.
        return seconds <= 0 ? null : Math.max(0, sums.get(Counter.ALLOCATED_BYTES)) / seconds;
    }

    static @Nullable Double pausedShare(Counters sums) {
        double observedNs = (double) sums.get(Counter.OBSERVED_NS);
        return observedNs <= 0 ? null : Math.min(1, sums.get(Counter.PAUSED_NS) / observedNs);
    }
}
