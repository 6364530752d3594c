package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

/** How long a run has lasted, by the times that admission gave its events. It never goes back. */
final class Stopwatch {
    private long elapsedMs;
    private long epochMs = UNKNOWN;

    void moveTo(long timeNs) {
        long timeMs = timeNs / Alerts.MS;
        elapsedMs += hasTime() ? Math.max(0, timeMs - epochMs) : 0;
        epochMs = timeMs;
    }

    /** Goes on at the time of a corrected clock. */
    void restartAt(long timeNs) {
        epochMs = timeNs / Alerts.MS;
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
    }
}
