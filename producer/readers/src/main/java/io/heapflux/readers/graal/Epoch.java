package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.GcCollection;
import org.jspecify.annotations.Nullable;

/**
 * The lines that the older {@code -XX:+VerboseGC} puts around a summary. They number it from 1, and without
 * {@code -XX:+PrintGC} they are all there is:
 *
 * <pre>
 * [[4720116917 GC: before  epoch: 7  cause: CollectOnAllocation]
 *  [4721004286 GC: after   epoch: 7  cause: CollectOnAllocation  policy: adaptive  type: incremental
 *   collection time: 852161 nanoSeconds]]
 * </pre>
 */
final class Epoch {
    private static final String NUMBER = "epoch: ";
    private static final String CAUSE = "cause: ";
    private static final String TIME = "collection time: ";
    /** With {@code -XX:+PrintGCTimes}, it heads a table. */
    private static final String TIME_IN_TABLE = "  collection: ";

    private enum State {
        IDLE,
        BEGUN,
        SUMMED_UP,
        AWAITING_TIME
    }

    private final Numbers numbers = new Numbers();
    private final Summary summary;
    private State state = State.IDLE;
    private Stamp stamp = Stamp.UNKNOWN;
    private @Nullable String cause;
    private boolean full;

    Epoch(Summary summary) {
        this.summary = summary;
    }

    Stamp stamp() {
        return stamp;
    }

    boolean awaitsTime() {
        return state == State.AWAITING_TIME;
    }

    /** Takes a line before or after. Returns false if it is damaged, or the collection before it got no time. */
    boolean read(Line line, Head head) {
        boolean lostTime = awaitsTime();
        int label = line.indexOf(NUMBER, head.message);
        long number = label < 0 ? BAD : numbers.integer(line, label + NUMBER.length());
        boolean summedUp = state == State.SUMMED_UP && (stamp.gcId() == number || stamp.gcId() == NONE);
        stamp = new Stamp(head.timeNs, head.isUptime, number == BAD ? NONE : number, number == 1);
        if (line.has(head.message, Head.BEFORE)) {
            state = State.BEGUN;
        } else if (summedUp) {
            state = State.IDLE;
        } else {
            int from = line.indexOf(CAUSE, head.message);
            int to = from < 0 ? -1 : line.indexOf("  policy: ", from + CAUSE.length());
            cause = to < 0 ? null : summary.cause(line, from + CAUSE.length(), to);
            full = line.indexOf("type: complete", head.message) >= 0;
            state = State.AWAITING_TIME;
        }
        return number != BAD && !lostTime;
    }

    /** Returns the stamp of a summary, which has at most a time of its own. */
    Stamp stampSummary(Head head, long pauseNs) {
        Stamp begun = state == State.BEGUN ? stamp : Stamp.UNKNOWN;
        boolean ownTime = head.timeNs != NONE || begun.timeNs() == NONE;
        state = State.SUMMED_UP;
        stamp = new Stamp(
                ownTime ? head.timeNs : begun.timeNs() + pauseNs,
                ownTime ? head.isUptime : begun.isUptime(),
                begun.gcId(),
                begun.first());
        return stamp;
    }

    /** Returns the collection that this line gives the time of, if no summary has given it. */
    @Nullable
    GcCollection readTime(Line line) {
        if (!awaitsTime() || !line.isTerminated()) {
            return null;
        }
        int label = Math.max(line.indexOf(TIME, line.start()), line.indexOf(TIME_IN_TABLE, line.start()));
        GcCollection gc =
                label < 0 ? null : Summary.collection(full, cause, numbers.integer(line, line.indexOf(':', label) + 2));
        state = gc == null ? state : State.IDLE;
        return gc;
    }
}
