package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;

import org.jspecify.annotations.Nullable;

/** Arithmetic on figures that may be unknown. */
final class Figures {
    private Figures() {}

    static @Nullable Long known(long value) {
        return value == BAD ? null : value;
    }

    /** Adds whichever of the two are known, up to a limit that only damage reaches. */
    static long plus(long sum, long value, long limit) {
        return value == BAD ? sum : Math.min(limit, Math.max(0, sum) + value);
    }
}
