package io.heapflux.readers.jfr;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many pauses a JVM took with it: those that it had not flushed, or whose chunk it deleted unread. They
 * are what its own counter has risen by, less the pauses that were sent or counted as lost since.
 */
final class LastPauses {
    /** If the recording shows this long without a pause while the counter stands still, none is on its way. */
    private static final long QUIET_NS = 3_000_000_000L;

    private final boolean exact;
    private long fromNs;
    private long accounted;
    private long nextSequence = -1;
    private long count;
    private long countAtLastFlush;
    private long readUpToNs;
    private long quietFromNs;

    /**
     * Takes the counter as it stood at a time.
     *
     * @param exact it counts pauses; otherwise it only tells whether anything happened
     */
    LastPauses(boolean exact, long count, long timeNs) {
        this.exact = exact;
        this.count = count;
        accounted = count;
        countAtLastFlush = count;
        fromNs = timeNs;
        quietFromNs = timeNs;
    }

    /** Takes the counter, and how far the recording has been read. */
    synchronized void sample(long newCount, long upToNs) {
        if (upToNs > readUpToNs) {
            countAtLastFlush = newCount;
            readUpToNs = upToNs;
        }
        if (newCount != count) {
            count = newCount;
            quietFromNs = Math.max(quietFromNs, upToNs);
        } else if (upToNs - quietFromNs > QUIET_NS) {
            // JFR leaves out a few pauses that the counter has, which must not add up over weeks.
            accounted = count;
            fromNs = 0;
        }
    }

    synchronized void sent(Event event) {
        Long endNs = event.getEndNs();
        Long pauseNs = pauseNs(event);
        if (endNs != null && endNs >= fromNs && nextSequence >= 0) {
            accounted += event.getSequence() - nextSequence;
        }
        nextSequence = event.getSequence() + 1;
        if (endNs != null && pauseNs != null && endNs - pauseNs >= fromNs) {
            accounted++;
            quietFromNs = Math.max(quietFromNs, endNs);
        }
    }

    /** Takes the counter at the recording's end, and whether the reader came to that end. */
    synchronized long lost(long finalCount, boolean readToEnd) {
        if (exact) {
            return Math.max(0, finalCount - accounted);
        }
        return !readToEnd && finalCount > countAtLastFlush ? 1 : 0;
    }

    private static @Nullable Long pauseNs(Event event) {
        Pause pause = event.getPause();
        if (pause != null) {
            return pause.getDurationNs();
        }
        GcCollection collection = event.getCollection();
        return collection == null ? null : collection.getPauseNs();
    }
}
