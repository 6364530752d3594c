package io.heapflux.pipeline.diagnosis;

import io.heapflux.schemas.stats.Windows;

/** A sum over the open 10 s of a run's elapsed time and the minute before them. */
final class LastMinute {
    static final long MINUTE_MS = 60_000;

    private static final int STEPS = (int) (MINUTE_MS / Windows.LENGTH_MS) + 1;

    private final long[] steps = new long[STEPS];
    private long step;
    private long sum;

    /** Returns the sum with this amount. */
    long add(long nowMs, long amount) {
        long current = nowMs / Windows.LENGTH_MS;
        for (long each = Math.max(step, current - STEPS) + 1; each <= current; each++) {
            sum -= steps[(int) (each % STEPS)];
            steps[(int) (each % STEPS)] = 0;
        }
        step = current;
        steps[(int) (current % STEPS)] += amount;
        sum += amount;
        return sum;
    }

    /** Returns the time that the sum covers. A younger run counts as a minute old, so that its start-up alone proves nothing. */
    static long spanMs(long nowMs) {
        return nowMs < MINUTE_MS ? MINUTE_MS : MINUTE_MS + nowMs % Windows.LENGTH_MS;
    }

    void keep(Slots slots) {
        step = slots.keep(step);
        sum = slots.keep(sum);
        slots.keep(steps, sum == 0 ? 0 : STEPS);
    }
}
