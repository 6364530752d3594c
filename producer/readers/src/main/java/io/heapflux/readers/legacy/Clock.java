package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Position;
import io.heapflux.schemas.wire.EventLimits;

/** Turns one run's stamps into nanoseconds since the epoch, or {@code NONE} in a log without time. */
final class Clock {
    private static final long REORDERING_NS = Quantities.SECOND_NS;

    /** No correction of a machine's clock is taken to be this large. */
    private static final long ADJUSTMENT_NS = 3600 * Quantities.SECOND_NS;

    private long uptimeOriginNs;
    private long nowNs = NONE;
    private long uptimeNs = NONE;
    private boolean dated;
    private boolean fixed;

    Clock(long givenStartNs) {
        uptimeOriginNs = givenStartNs;
    }

    /** Moves to a record's time. One without a stamp keeps the time of the one before. */
    void set(Stamps stamps) {
        boolean hasUptime = stamps.uptimeNs != NONE;
        if (stamps.wallNs != NONE && (dated || !fixed)) {
            dated = true;
            nowNs = stamps.wallNs;
            uptimeOriginNs = hasUptime ? nowNs - stamps.uptimeNs : uptimeOriginNs;
        } else if (hasUptime && (!dated || uptimeNs != NONE)) {
            nowNs = uptimeOriginNs + stamps.uptimeNs;
        } else {
            return;
        }
        uptimeNs = hasUptime ? stamps.uptimeNs : uptimeNs;
    }

    /** Moves to the end of something that began at a time. */
    void setAfter(long startNs, long durationNs) {
        nowNs = startNs == NONE ? nowNs : Math.min(startNs + durationNs, EventLimits.MAX_TIME_NS);
    }

    /** Keeps a run that has begun on uptime from jumping to a date that only later records have. */
    void fixOrigin() {
        fixed = nowNs != NONE;
    }

    /** Returns whether a pause with these stamps must be another process's. */
    boolean fallsBackAt(Stamps stamps, boolean exited) {
        if (stamps.uptimeNs != NONE && uptimeNs != NONE) {
            return stamps.uptimeNs < uptimeNs - (exited ? 0 : REORDERING_NS);
        }
        return exited || (dated && stamps.wallNs != NONE && stamps.wallNs < nowNs - ADJUSTMENT_NS);
    }

    long nowNs() {
        return nowNs;
    }

    boolean isDated() {
        return dated;
    }

    /** Returns when the JVM started, if the log can tell. */
    long startNs() {
        return uptimeNs == NONE ? NONE : uptimeOriginNs;
    }

    Position position(long gcId, boolean atStart, boolean exited) {
        long wallNs = uptimeNs == NONE ? nowNs : uptimeOriginNs + uptimeNs;
        return new Position(dated ? wallNs : NONE, uptimeNs, gcId, NONE, atStart, exited);
    }
}
