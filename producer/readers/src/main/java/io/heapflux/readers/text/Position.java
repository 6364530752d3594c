package io.heapflux.readers.text;

/**
 * A point in a process's life, by which rotated parts are ordered and joined. What is unknown is {@link #NONE}.
 *
 * @param atStart the process's first lines are here
 * @param exited the process has said that it exits
 */
public record Position(long wallNs, long uptimeNs, long gcId, long pid, boolean atStart, boolean exited) {
    public static final long NONE = Long.MIN_VALUE;
    public static final Position UNKNOWN = new Position(NONE, NONE, NONE, NONE, false, false);

    /** Threads stamp a line before they get to write it. */
    private static final long REORDERING_NS = 1_000_000_000L;

    /** How far the wall clock may drift from uptime between two parts. */
    private static final long DRIFT_NS = 5_000_000_000L;

    /** Without ids, a part that begins this soon in uptime after another is taken to be the next. */
    private static final long NEXT_GC_NS = 60_000_000_000L;

    /** Concurrent cycles take ids too, and finish out of turn. */
    private static final int ID_SLACK = 2;

    public boolean isBefore(Position other) {
        if (wallNs != other.wallNs) {
            return wallNs < other.wallNs;
        }
        if (uptimeNs != other.uptimeNs) {
            return uptimeNs < other.uptimeNs;
        }
        return idOrder() < other.idOrder();
    }

    /** Returns whether nothing speaks against one process having written {@code end} and then this. */
    public boolean mayFollow(Position end) {
        if (atStart || isUnknown() || end.isUnknown()) {
            return false;
        }
        return follows(wallNs, end.wallNs)
                && follows(uptimeNs, end.uptimeNs)
                && (pid == end.pid || pid == NONE || end.pid == NONE)
                && (gcId == NONE || end.gcId == NONE || gcId >= end.gcId - ID_SLACK)
                && (wallNs == NONE || uptimeNs == NONE || Math.abs(startNs() - end.startNs()) < DRIFT_NS);
    }

    /**
     * Returns whether this comes straight after {@code end} by all but the dates, as when the wall clock was set between
     * the two. Other processes pass through the same uptimes and ids, so it holds only for parts of one log.
     */
    public boolean carriesOn(Position end) {
        if (end.exited || !withoutDate().mayFollow(end.withoutDate())) {
            return false;
        }
        if (gcId != NONE && end.gcId != NONE) {
            return adjoins(end);
        }
        return uptimeNs != NONE && uptimeNs - end.uptimeNs < NEXT_GC_NS;
    }

    /** Returns whether this is earlier in a process's life, whatever the dates say. */
    public boolean isYoungerThan(Position other) {
        if (uptimeNs != NONE && other.uptimeNs != NONE) {
            return uptimeNs < other.uptimeNs;
        }
        return !other.atStart && (atStart || (gcId != NONE && gcId < other.gcId));
    }

    /** Returns whether no collection is missing between {@code end} and this. */
    public boolean adjoins(Position end) {
        return gcId != NONE && end.gcId != NONE && Math.abs(gcId - end.gcId) <= ID_SLACK;
    }

    public boolean isUnknown() {
        return wallNs == NONE && uptimeNs == NONE && gcId == NONE && !atStart && !exited;
    }

    private Position withoutDate() {
        return new Position(NONE, uptimeNs, gcId, pid, atStart, exited);
    }

    private long idOrder() {
        if (atStart) {
            return -1;
        }
        return gcId == NONE ? Long.MAX_VALUE : gcId;
    }

    private long startNs() {
        return wallNs - uptimeNs;
    }

    private static boolean follows(long laterNs, long earlierNs) {
        return (laterNs == NONE || earlierNs == NONE) ? laterNs == earlierNs : laterNs >= earlierNs - REORDERING_NS;
    }
}
