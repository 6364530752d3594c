package io.heapflux.schemas.stats;

/** The 10 s windows: half-open, aligned to the Unix epoch, and numbered from it. */
public final class Windows {
    public static final long LENGTH_MS = 10_000;
    public static final long LENGTH_NS = LENGTH_MS * 1_000_000;

    /** Hears of windows as a run's time passes their end. */
    public interface Observer {
        /** Called for the window that was open, and then once for all the empty ones that followed it. */
        void closed(long firstWindow, long count, boolean complete);
    }

    private Windows() {}

    public static long indexOf(long timeNs) {
        return Math.floorDiv(timeNs, LENGTH_NS);
    }
}
