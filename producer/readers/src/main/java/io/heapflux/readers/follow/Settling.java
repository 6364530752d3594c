package io.heapflux.readers.follow;

import io.heapflux.readers.TextLog;
import io.heapflux.readers.text.Position;
import java.util.concurrent.TimeUnit;

/** Decides when a growing log's last record is complete. Times are those of {@link System#nanoTime}. */
final class Settling {
    private static final long SILENCE_NS = TimeUnit.SECONDS.toNanos(1);
    /** A log that the application writes to as well is never silent. */
    private static final long NO_GC_LINE_NS = TimeUnit.SECONDS.toNanos(3);

    private final TextLog log;
    private Position position = Position.UNKNOWN;
    private long grewNs;
    private long movedNs;
    private boolean due;

    Settling(TextLog log) {
        this.log = log;
    }

    void grew(long nowNs) {
        Position now = log.lastPosition();
        movedNs = due && now.equals(position) ? movedNs : nowNs;
        position = now;
        grewNs = nowNs;
        due = true;
    }

    /** Returns whether it was due. */
    boolean settleIfDue(long nowNs) {
        if (due && (nowNs - grewNs >= SILENCE_NS || nowNs - movedNs >= NO_GC_LINE_NS)) {
            due = false;
            log.settle();
            return true;
        }
        return false;
    }
}
