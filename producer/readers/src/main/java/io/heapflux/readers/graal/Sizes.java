package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Numbers.BAD;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/** Reads sizes such as {@code 15.50M} and {@code 15872K}. */
final class Sizes {
    private final Numbers numbers = new Numbers();
    private int next;

    /** Returns the index after what was last read. */
    int next() {
        return next;
    }

    /** Reads {@code 15.50M->2.50M}, or returns null. */
    @Nullable
    Usage change(Line line, int from) {
        long before = bytes(line, from);
        long after = before != BAD && line.has(next, '-', '>') ? bytes(line, next + 2) : BAD;
        return after == BAD ? null : new Usage(before, after, null, null);
    }

    long bytes(Line line, int from) {
        long millionths = numbers.millionths(line, from);
        int shift = Numbers.shiftOfUnit(line.at(numbers.next()));
        next = numbers.next() + 1;
        long bytes = Math.round(Math.scalb(millionths / 1e6, shift));
        return millionths == BAD || shift < 0 || bytes > EventLimits.MAX_BYTES / 2 ? BAD : bytes;
    }

    static long before(Usage change) {
        return requireNonNull(change.getUsedBeforeBytes());
    }

    static long after(Usage change) {
        return requireNonNull(change.getUsedAfterBytes());
    }

    static long growth(Usage change) {
        return after(change) - before(change);
    }
}
