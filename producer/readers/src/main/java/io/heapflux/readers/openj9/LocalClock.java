package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

/**
 * Keeps a run in the zone in which it began. Stamps are local time without a zone, so a change to or from summer time
 * shows only as an hour's disagreement with the interval that the JVM measured between two pauses.
 */
final class LocalClock {
    private static final long HOUR_NS = 3_600_000_000_000L;
    private static final long TOLERANCE_NS = 5_000_000_000L;

    private long previousStampNs = NONE;
    private long shiftNs;

    void startPause(long stampNs, long intervalNs) {
        if (stampNs != NONE && previousStampNs != NONE && intervalNs != BAD) {
            long jumpNs = stampNs - previousStampNs - intervalNs;
            if (Math.abs(Math.abs(jumpNs) - HOUR_NS) < TOLERANCE_NS) {
                shiftNs = Math.max(-HOUR_NS, Math.min(HOUR_NS, shiftNs - Long.signum(jumpNs) * HOUR_NS));
            }
        }
        previousStampNs = stampNs;
    }

    long timeNs(Tag tag) {
        return tag.stampNs() == NONE ? NONE : Math.max(0, tag.stampNs() + shiftNs);
    }
}
