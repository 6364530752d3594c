package io.heapflux.readers.android;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/** Reads durations and sizes as ART writes them. Each method returns {@code BAD} if none stands there. */
final class ArtNumbers {
    private final Numbers numbers = new Numbers();
    private int next;

    int next() {
        return next;
    }

    /** Zero has no unit, so {@code 0,25us} is two durations. */
    long nanos(Line line, int from) {
        int after = line.at(from + 1);
        if (line.at(from) == '0' && (after <= ' ' || after == ',')) {
            next = from + 1;
            return 0;
        }
        long nanos = numbers.nanos(line, from);
        next = numbers.next();
        return nanos;
    }

    /** Reads the length of one collection, pause or wait. */
    long duration(Line line, int from) {
        long nanos = nanos(line, from);
        return nanos > EventLimits.MAX_DURATION_NS ? BAD : nanos;
    }

    /** A collector that moves objects can free less than nothing, which counts as nothing. */
    long bytes(Line line, int from) {
        boolean negative = line.at(from) == '-';
        long bytes = numbers.bytes(line, negative ? from + 1 : from);
        next = numbers.next();
        return negative && bytes != BAD ? 0 : bytes;
    }

    long count(Line line, int from) {
        long count = numbers.integer(line, from);
        next = numbers.next();
        return count > EventLimits.MAX_BYTES ? BAD : count;
    }

    static @Nullable Long known(long value) {
        return value == BAD ? null : value;
    }
}
