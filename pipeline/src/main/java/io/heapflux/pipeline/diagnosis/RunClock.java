package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

/**
 * How long a run has lasted. It never goes back, and takes a step back or a leap ahead only once the next event confirms
 * it, so that one wrong time neither crowds events into a moment nor ends every condition.
 */
final class RunClock {
    /** Sources put events of one moment slightly out of order. */
    private static final long JITTER_MS = 1000;

    private static final long LEAP_MS = 2 * 3_600_000;
    private static final long ABSURD_MS = 366 * 86_400_000L;

    private long elapsedMs;
    private long epochMs = UNKNOWN;
    private long suspectMs = UNKNOWN;

    /** Returns whether the time is believed. */
    boolean moveTo(long timeNs) {
        if (timeNs == UNKNOWN) {
            return false;
        }
        long timeMs = timeNs / Alerts.MS;
        if (epochMs == UNKNOWN) {
            epochMs = timeMs;
        }
        if (suspectMs != UNKNOWN && Math.abs(timeMs - suspectMs) < Math.abs(timeMs - epochMs)) {
            long leapMs = suspectMs - epochMs;
            elapsedMs += leapMs > 0 && leapMs < ABSURD_MS ? leapMs : 0;
            epochMs = suspectMs;
        }
        long stepMs = timeMs - epochMs;
        suspectMs = stepMs < -JITTER_MS || stepMs > LEAP_MS ? timeMs : UNKNOWN;
        if (suspectMs == UNKNOWN && stepMs > 0) {
            elapsedMs += stepMs;
            epochMs = timeMs;
        }
        return suspectMs == UNKNOWN;
    }

    boolean hasTime() {
        return epochMs != UNKNOWN;
    }

    long elapsedMs() {
        return elapsedMs;
    }

    long toEpochMs(long atElapsedMs) {
        return hasTime() ? Math.max(0, epochMs - (elapsedMs - atElapsedMs)) : UNKNOWN;
    }

    void keep(Slots slots) {
        elapsedMs = slots.keep(elapsedMs);
        epochMs = slots.keep(epochMs);
        suspectMs = slots.keep(suspectMs);
    }
}
