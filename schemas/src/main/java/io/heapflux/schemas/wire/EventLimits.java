package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;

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

    private static final byte[] REPLACEMENT = "\uFFFD".getBytes(UTF_8);

    private EventLimits() {}

    /**
     * Returns the size that is held against a limit. Decoding turns a stray byte, as of a text cut inside a character,
     * into the three of U+FFFD. These count as one, so that an event that was valid is still valid when written again.
     */
    static int countedBytes(byte[] bytes, int start, int end) {
        int counted = end - start;
        for (int at = start; at <= end - REPLACEMENT.length; at++) {
            if (Arrays.equals(bytes, at, at + REPLACEMENT.length, REPLACEMENT, 0, REPLACEMENT.length)) {
                counted -= REPLACEMENT.length - 1;
            }
        }
        return counted;
    }
}
