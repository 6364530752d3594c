package io.heapflux.readers.text;

import io.heapflux.schemas.stats.Windows;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Keeps one live run in the present. Uptime stands still while a machine is suspended, so from then on the run would
 * be taken for history. The run's dates or the collector's own clocks say by how much, and that is made up for only if
 * it puts the event at the present time: a backlog and a misdated line change nothing.
 */
public final class CatchUp {
    private static final long NEAR_NS = TimeUnit.MINUTES.toNanos(1);

    private final LongSupplier wallNs;
    private final LongSupplier steadyNs;

    /** How far the collector's wall clock was ahead of its steady one when the run was level with it. */
    private long levelNs;

    private long caughtUpNs;

    /** Takes how much the run has caught up before. */
    public CatchUp(long caughtUpNs) {
        this(caughtUpNs, () -> ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()), System::nanoTime);
    }

    public CatchUp(long caughtUpNs, LongSupplier wallNs, LongSupplier steadyNs) {
        this.wallNs = wallNs;
        this.steadyNs = steadyNs;
        this.caughtUpNs = caughtUpNs;
        levelNs = wallNs.getAsLong() - steadyNs.getAsLong() - caughtUpNs;
    }

    /** Returns what to add to an event's time: whole windows. The lag is how far the run's dates are ahead of it. */
    public long shiftNs(long endNs, long lagNs) {
        long nowNs = wallNs.getAsLong();
        if (nowNs - endNs - caughtUpNs > NEAR_NS) {
            long aheadNs = nowNs - steadyNs.getAsLong();
            long behindNs = lagNs - caughtUpNs > NEAR_NS ? lagNs : aheadNs - levelNs;
            if (behindNs - caughtUpNs > NEAR_NS && Math.abs(nowNs - endNs - behindNs) < NEAR_NS) {
                caughtUpNs = Windows.indexOf(behindNs) * Windows.LENGTH_NS;
                levelNs = aheadNs - behindNs;
            }
        }
        return caughtUpNs;
    }
}
