package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Anchor;

/**
 * Times a run's tags. The log has no uptime, but each pause says how long after the start of the one before it began,
 * and how long it took. The sum of those intervals stands in for it.
 */
final class PauseClock {
    private final Anchor anchor;

    /** When the latest pause, or else the JVM, started. It is {@code NONE} where the next interval counts from another. */
    private long uptimeNs = NONE;

    PauseClock(Anchor anchor) {
        this.anchor = anchor;
    }

    long startJvm(long stampNs) {
        return restart(stampNs);
    }

    /** Says that pauses may be missing here. */
    void loseTrack() {
        uptimeNs = NONE;
    }

    long timeNs(Tag tag) {
        long stampNs = tag.stampNs();
        long intervalNs = tag.number(Attribute.INTERVAL);
        long durationNs = tag.number(Attribute.DURATION);
        if (tag.element == Element.EXCLUSIVE_START) {
            if (uptimeNs == NONE || intervalNs == BAD) {
                return restart(stampNs);
            }
            uptimeNs += intervalNs;
            return anchor.timeNs(stampNs, uptimeNs);
        }
        boolean endsPause = tag.element == Element.EXCLUSIVE_END && uptimeNs != NONE && durationNs != BAD;
        return anchor.timeNs(stampNs, endsPause ? uptimeNs + durationNs : NONE);
    }

    private long restart(long stampNs) {
        uptimeNs = 0;
        anchor.loseUptime();
        return anchor.timeNs(stampNs, uptimeNs);
    }
}
