package io.heapflux.readers.jfr;

import io.heapflux.readers.text.SteadyClock;

/** Times a recording by the JVM's ticks. Each chunk ties them to the wall clock anew, and so carries in its steps. */
final class Ticks {
    /** The parser works with doubles. */
    private static final long ROUNDING_NS = 1_000_000;

    private final SteadyClock clock = new SteadyClock();
    private final double nanosPerTick;
    private long originNs;

    Ticks(long ticksPerSecond) {
        nanosPerTick = ticksPerSecond > 0 ? 1e9 / ticksPerSecond : 0;
    }

    /** Returns what to add to the date that the parser has made of these ticks. */
    long correctionNs(long dateNs, long ticks) {
        long uptimeNs = (long) (ticks * nanosPerTick);
        if (nanosPerTick > 0 && Math.abs(dateNs - uptimeNs - originNs) > ROUNDING_NS) {
            originNs = dateNs - uptimeNs;
            clock.timeNs(dateNs, uptimeNs);
        }
        return correctionNs();
    }

    long correctionNs() {
        return clock.correctionNs();
    }
}
