package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.hotspot.Figures;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/** Reads sizes and times, which here may have fractions and stand apart from their units. */
final class Quantities {
    static final long SECOND_NS = 1_000_000_000L;
    static final long MILLISECOND_NS = 1_000_000L;

    private static final Keywords<String> TIME_UNITS = Keywords.of(" secs]", " sec]", " ms]");

    private final Numbers numbers = new Numbers();
    private int next;

    /** Returns the index after what was read last. */
    int next() {
        return next;
    }

    /** Reads a number with a decimal point or comma, and returns it times the unit, or {@code BAD} above the limit. */
    long scaled(Line line, int from, long unit, long limit) {
        long whole = numbers.integer(line, from);
        long billionths = numbers.fraction(line, numbers.next());
        next = numbers.next();
        return whole == BAD || whole >= limit / unit ? BAD : whole * unit + billionths * unit / Numbers.BILLION;
    }

    long duration(Line line, int from, long unitNs) {
        return scaled(line, from, unitNs, EventLimits.MAX_DURATION_NS);
    }

    /** Reads the time that ends at a closing bracket, as in {@code 0.0038157 secs]}. */
    long durationBefore(Line line, int bracket) {
        int space = line.lastIndexOf(' ', Math.max(line.start(), bracket - " secs".length()), bracket);
        if (!TIME_UNITS.standAt(line, space)) {
            return BAD;
        }
        return duration(line, numberEndingAt(line, space), line.at(space + 1) == 's' ? SECOND_NS : MILLISECOND_NS);
    }

    /** Reads a size such as {@code 4352K} or {@code 128.0M}. */
    long bytes(Line line, int from) {
        long whole = numbers.integer(line, from);
        long billionths = numbers.fraction(line, numbers.next());
        int unit = numbers.next();
        int shift = shiftOfUnit(line, unit);
        // A damaged number is passed over as a whole.
        while (shift < 0 && (line.isDigit(unit) || isSeparator(line, unit))) {
            unit++;
        }
        next = unit + 1;
        return whole == BAD || shift < 0 || whole >= (EventLimits.MAX_BYTES / 4) >> shift
                ? BAD
                : (whole << shift) + (billionths << shift) / Numbers.BILLION;
    }

    /** Returns -1 if no unit stands at the index. These logs have none above gigabytes. */
    static int shiftOfUnit(Line line, int index) {
        int letter = line.at(index);
        return letter == 'T' ? -1 : Numbers.shiftOfUnit(letter);
    }

    /** Reads {@code before(committed)->after(committed)}, with or without the committed sizes. */
    @Nullable
    Usage change(Line line, int from) {
        long before = bytes(line, from);
        Long committedBefore = bracketed(line);
        if (before == BAD || !line.has(next, '-', '>')) {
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
