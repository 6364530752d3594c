package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.hotspot.Figures;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/** Reads sizes and times, which here may have fractions and stand apart from their units. */
final class Quantities {
    static final long SECOND_NS = 1_000_000_000L;
    static final long MILLISECOND_NS = 1_000_000L;

    private final Numbers numbers = new Numbers();
    private int next;

    /** Returns the index after what was read last. */
    int next() {
        return next;
    }

    /** Reads a number with a decimal point or comma, and returns it times the unit, or {@code BAD} above the limit. */
    long scaled(Line line, int from, long unit, long limit) {
        long whole = numbers.integer(line, from);
        long fraction = 0;
        long divisor = 1;
        next = numbers.next();
        if (isSeparator(line, next) && line.isDigit(next + 1)) {
            for (next++; line.isDigit(next); next++) {
                if (divisor < SECOND_NS) {
                    fraction = fraction * 10 + line.at(next) - '0';
                    divisor *= 10;
                }
            }
        }
        return whole == BAD || whole >= limit / unit ? BAD : whole * unit + fraction * unit / divisor;
    }

    long duration(Line line, int from, long unitNs) {
        return scaled(line, from, unitNs, EventLimits.MAX_DURATION_NS);
    }

    /** Reads the time that ends at a closing bracket, as in {@code 0.0038157 secs]}. */
    long durationBefore(Line line, int bracket) {
        int space = line.lastIndexOf(' ', Math.max(line.start(), bracket - " secs".length()), bracket);
        boolean seconds = line.has(space, " secs]") || line.has(space, " sec]");
        if (!seconds && !line.has(space, " ms]")) {
            return BAD;
        }
        return duration(line, numberEndingAt(line, space), seconds ? SECOND_NS : MILLISECOND_NS);
    }

    /** Reads a size such as {@code 4352K} or {@code 128.0M}. */
    long bytes(Line line, int from) {
        int unit = from;
        while (line.isDigit(unit) || isSeparator(line, unit)) {
            unit++;
        }
        int power = "BKMG".indexOf(line.at(unit));
        long bytes = power < 0 ? BAD : scaled(line, from, 1L << (10 * power), EventLimits.MAX_BYTES / 4);
        boolean whole = next == unit;
        next = unit + 1;
        return whole ? bytes : BAD;
    }

    /** Reads {@code before(committed)->after(committed)}, with or without the committed sizes. */
    @Nullable
    Usage change(Line line, int from) {
        long before = bytes(line, from);
        Long committedBefore = bracketed(line);
        if (before == BAD || !line.has(next, "->")) {
            return null;
        }
        long after = bytes(line, next + 2);
        return after == BAD ? null : new Usage(before, after, committedBefore, bracketed(line));
    }

    /** Reads {@code used(committed)}, which a pause that frees nothing gives. */
    @Nullable
    Usage occupancy(Line line, int from) {
        long used = bytes(line, from);
        Long committed = bracketed(line);
        return used == BAD || committed == null ? null : new Usage(used, used, committed, committed);
    }

    /** Returns where the number that ends before an index begins. */
    static int numberEndingAt(Line line, int end) {
        int from = digitsEndingAt(line, end);
        return from < end && isSeparator(line, from - 1) && line.isDigit(from - 2)
                ? digitsEndingAt(line, from - 1)
                : from;
    }

    static int digitsEndingAt(Line line, int end) {
        int from = end;
        while (line.isDigit(from - 1)) {
            from--;
        }
        return from;
    }

    static boolean isSeparator(Line line, int index) {
        return line.at(index) == '.' || line.at(index) == ',';
    }

    private @Nullable Long bracketed(Line line) {
        if (line.at(next) != '(') {
            return null;
        }
        long bytes = bytes(line, next + 1);
        return line.at(next++) == ')' ? Figures.known(bytes) : null;
    }
}
