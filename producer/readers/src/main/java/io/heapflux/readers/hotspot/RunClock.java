package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Anchor;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;

/** Turns one run's stamps into nanoseconds since the epoch, or {@link Position#NONE} in a log without time. */
final class RunClock {
    /** A header stamped later than this is on the machine's clock, not the JVM's. */
    private static final long LATEST_HEADER_NS = 10_000_000_000L;

    private static final long REORDERING_NS = 1_000_000_000L;

    private final Anchor anchor;
    private final LogContext context;
    private boolean datedFromOutside;
    private long uptimeOffsetNs;
    private long startNs = NONE;
    private long nowNs = NONE;
    private long wallNs = NONE;
    private long uptimeNs = NONE;

    RunClock(Anchor anchor, LogContext context) {
        this.anchor = anchor;
        this.context = context;
    }

    /** Moves to a line's time. A line whose stamp is damaged keeps the time of the one before. */
    void set(Stamp stamp, boolean inHeader) {
        boolean first = nowNs == NONE;
        if (first && inHeader && stamp.mayCountFromBoot && stamp.uptimeNs > LATEST_HEADER_NS) {
            uptimeOffsetNs = stamp.uptimeNs;
        }
        long dateNs = stamp.wallNs;
        if (first && dateNs == NONE && stamp.uptimeNs != NONE) {
            long sinceStartNs = stamp.uptimeNs - uptimeOffsetNs;
            dateNs = context.uptimeOriginNs(sinceStartNs) + sinceStartNs;
            datedFromOutside = context.datesUptime();
        } else if (dateNs == NONE && stamp.uptimeNs == NONE && wallNs == NONE && uptimeNs == NONE) {
            dateNs = context.continuity().lineDateNs();
            datedFromOutside |= dateNs != NONE;
        }
        long timeNs = anchor.timeNs(dateNs, stamp.uptimeNs);
        if (timeNs == NONE) {
            return;
        }
        nowNs = timeNs;
        wallNs = stamp.wallNs == NONE ? wallNs : stamp.wallNs;
        uptimeNs = stamp.uptimeNs;
        if (first && uptimeNs != NONE) {
            startNs = nowNs - (uptimeNs - uptimeOffsetNs);
        } else if (first && inHeader) {
            startNs = nowNs;
        }
    }

    /** Threads stamp a line before they get to write it, so only a long step back means another process. */
    boolean fallsBackAt(Stamp stamp) {
        return stamp.uptimeNs != NONE
                && uptimeNs != NONE
                && stamp.uptimeNs < uptimeNs - REORDERING_NS
                && stamp.uptimeNs < uptimeNs / 2;
    }

    long nowNs() {
        return nowNs;
    }

    /** Returns when something that took this long and ends now began. */
    long before(long durationNs) {
        return nowNs == NONE ? NONE : nowNs - durationNs;
    }

    /** Returns when the JVM started, if the log can tell. */
    long startNs() {
        return startNs;
    }

    boolean isDated() {
        return wallNs != NONE || datedFromOutside;
    }

    long wallNs() {
        return wallNs;
    }

    long uptimeNs() {
        return uptimeNs;
    }
}
