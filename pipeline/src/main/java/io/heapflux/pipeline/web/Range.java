package io.heapflux.pipeline.web;

/** A span of event time. */
public record Range(long fromMs, long toMs) {
    public static final Range ALL = new Range(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4);

    /** A log with only uptime starts at the epoch, so a time before 1990 is an uptime. */
    public static boolean isDate(long timeMs) {
        return timeMs >= 631_152_000_000L;
    }

    /** Returns a range without an end. Its start moves in steps, so that what was read for it serves for a while. */
    public static Range following(long latestMs, long spanMs) {
        long stepMs = Math.max(spanMs / 4, 60_000);
        return new Range(Math.floorDiv(latestMs - spanMs, stepMs) * stepMs, ALL.toMs);
    }

    public boolean hasEnd() {
        return toMs < ALL.toMs;
    }

    boolean overlaps(long startMs, long endMs) {
        return endMs >= fromMs && startMs <= toMs;
    }
}
