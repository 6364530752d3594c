package io.heapflux.schemas.wire;

import java.time.Duration;

/** What an event may hold. The limits keep a run's state, and every record made from it, well under 1 MB. */
public final class EventLimits {
    public static final int MAX_EVENT_BYTES = 256 * 1024;
    public static final int MAX_TEXT_BYTES = 1024;
    public static final int MAX_ARRAY_LENGTH = 128;
    /** ART's count-rate histograms have up to 200 buckets. */
    public static final int MAX_HISTOGRAM_LENGTH = 256;

    public static final int MAX_LABELS = 64;
    public static final long MAX_DURATION_NS = Duration.ofDays(366).toNanos();
    /** One pebibyte. */
    public static final long MAX_BYTES = 1L << 50;
    /** In the year 2255, which leaves room to add a duration without overflow. */
    public static final long MAX_TIME_NS = 9_000_000_000_000_000_000L;

    private EventLimits() {}
}
