package io.heapflux.cli.reprocess;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Event times from {@code fromNs} up to, but without, {@code toNs}. */
public record TimeRange(long fromNs, long toNs) {
    /** A null bound leaves that side open. */
    public static TimeRange of(@Nullable Instant from, @Nullable Instant to) {
        return new TimeRange(from == null ? Long.MIN_VALUE : nanos(from), to == null ? Long.MAX_VALUE : nanos(to));
    }

    boolean contains(@Nullable Long timeNs) {
        return timeNs != null && timeNs >= fromNs && timeNs < toNs;
    }

    private static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }
}
