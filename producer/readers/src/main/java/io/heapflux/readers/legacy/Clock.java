package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Anchor;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.wire.EventLimits;

/** Turns one run's stamps into nanoseconds since the epoch, or {@code NONE} in a log without time. */
final class Clock {
    private static final long REORDERING_NS = Quantities.SECOND_NS;

    private final Anchor anchor;
    private final LogContext context;

    private long uptimeOriginNs;
    private long nowNs = NONE;
    private long uptimeNs = NONE;
    private long correctionNs;
    private boolean dated;
    private boolean datedFromOutside;
    private boolean timedByWrapper;
    private boolean fixed;

    Clock(Anchor anchor, LogContext context) {
        this.anchor = anchor;
        this.context = context;
    }

    /** Moves to a record's time. One without a stamp keeps the time of the one before. */
    void set(Stamps stamps) {
        boolean hasUptime = stamps.uptimeNs != NONE;
        if (stamps.wallNs != NONE && (dated || !fixed)) {
            dated = true;
            nowNs = anchor.timeNs(stamps.wallNs, stamps.uptimeNs);
            correctionNs = nowNs - stamps.wallNs;
            uptimeOriginNs = hasUptime ? nowNs - stamps.uptimeNs : uptimeOriginNs;
        } else if (hasUptime && (!dated || uptimeNs != NONE)) {
            if (uptimeNs == NONE) {
                uptimeOriginNs = context.uptimeOriginNs(stamps.uptimeNs);
                datedFromOutside = context.datesUptime();
            }
            nowNs = uptimeOriginNs + stamps.uptimeNs;
        } else if (!dated && uptimeNs == NONE && context.continuity().lineDateNs() != NONE) {
            nowNs = context.continuity().lineDateNs();
            timedByWrapper = true;
        } else {
            return;
        }
        uptimeNs = hasUptime ? stamps.uptimeNs : uptimeNs;
    }

    /** Moves to the end of something that began at a time. */
    void setAfter(long startNs, long durationNs) {
        if (timedByWrapper && !dated && uptimeNs == NONE) {
            // A wrapper stamps a line when it is whole, which is at the end of the pause.
            nowNs = Math.max(nowNs, context.continuity().lineDateNs());
            return;
        }
        nowNs = startNs == NONE ? nowNs : Math.min(startNs + durationNs, EventLimits.MAX_TIME_NS);
    }

    /** Keeps a run that has begun on uptime from jumping to a date that only later records have. */
    void fixOrigin() {
        fixed = nowNs != NONE && !timedByWrapper;
    }

    /** Returns whether a pause with these stamps must be another process's. */
    boolean fallsBackAt(Stamps stamps, boolean exited) {
        if (stamps.uptimeNs != NONE && uptimeNs != NONE) {
            return stamps.uptimeNs < uptimeNs - (exited ? 0 : REORDERING_NS);
        }
        return exited;
    }

    long nowNs() {
        return nowNs;
    }

    boolean isDated() {
        return dated || datedFromOutside || timedByWrapper;
    }

    /** Returns when the JVM started, if the log can tell. */
    long startNs() {
        return uptimeNs == NONE ? NONE : uptimeOriginNs;
    }

    Position position(long gcId, boolean atStart, boolean exited) {
        long wallNs = uptimeNs == NONE ? nowNs : uptimeOriginNs + uptimeNs;
        return new Position(dated ? wallNs - correctionNs : NONE, uptimeNs, gcId, NONE, atStart, exited);
    }
}
