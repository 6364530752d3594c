package io.heapflux.readers.text;

/** Reads numbers from a line, one after another. Each method returns {@link #BAD} if none stands there. */
public final class Numbers {
    public static final long BAD = -1;

    private static final int MAX_DIGITS = 19;
    private static final long MAX_VALUE = 4_000_000_000_000_000_000L;

    /** A pebibyte: far above any heap, and far enough below overflow for sums. */
    private static final long MAX_BYTES = 1L << 50;

    private int next;

    /** Returns the index after the last number read, and after its unit. */
    public int next() {
        return next;
    }

    public long integer(Line line, int from) {
        long value = 0;
        int index = from;
        for (; line.isDigit(index) && index - from < MAX_DIGITS; index++) {
            value = value * 10 + (line.bytes[index] - '0');
        }
        next = index;
        return index == from || line.isDigit(index) || value < 0 || value > MAX_VALUE ? BAD : value;
    }

    /** Reads a time such as {@code 4.421ms} or {@code 0,02s}, as nanoseconds. Some locales write a decimal comma. */
    public long nanos(Line line, int from) {
        long whole = integer(line, from);
        long billionths = 0;
        if ((line.at(next) == '.' || line.at(next) == ',') && line.isDigit(next + 1)) {
            long weight = 100_000_000;
            for (next++; line.isDigit(next); next++, weight /= 10) {
                billionths += (line.bytes[next] - '0') * weight;
            }
        }
        long unit = timeUnit(line);
        if (whole == BAD || unit == BAD || (double) whole * unit > MAX_VALUE) {
            return BAD;
        }
        return whole * unit + billionths * unit / 1_000_000_000L;
    }

    /** Reads a number without a unit, such as {@code 1.74}, in millionths: milliseconds become nanoseconds. */
    public long millionths(Line line, int from) {
        long whole = integer(line, from);
        long fraction = 0;
        if ((line.at(next) == '.' || line.at(next) == ',') && line.isDigit(next + 1)) {
            long weight = 100_000;
            for (next++; line.isDigit(next); next++, weight /= 10) {
                fraction += (line.bytes[next] - '0') * weight;
            }
        }
        return whole == BAD || whole > MAX_VALUE / 1_000_000 ? BAD : whole * 1_000_000 + fraction;
    }

    /** Reads a size such as {@code 123M} or {@code 4352K}, as bytes. */
    public long bytes(Line line, int from) {
        long count = integer(line, from);
        int power = "BKMGT".indexOf(line.at(next));
        if (count == BAD || power < 0 || count > MAX_BYTES >> (10 * power)) {
            return BAD;
        }
        next += power > 0 && line.at(next + 1) == 'B' ? 2 : 1;
        return count << (10 * power);
    }

    private long timeUnit(Line line) {
        int first = line.at(next);
        if (first == 's') {
            next++;
            return 1_000_000_000L;
        }
        if (line.at(next + 1) != 's' || (first != 'm' && first != 'u' && first != 'n')) {
            return BAD;
        }
        next += 2;
        return first == 'm' ? 1_000_000L : first == 'u' ? 1000L : 1L;
    }
}
