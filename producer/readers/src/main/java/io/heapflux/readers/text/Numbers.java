package io.heapflux.readers.text;

/** Reads numbers from a line, one after another. Each method returns {@link #BAD} if none stands there. */
public final class Numbers {
    public static final long BAD = -1;
    public static final long BILLION = 1_000_000_000L;

    private static final int MAX_DIGITS = 19;
    private static final long MAX_VALUE = 4_000_000_000_000_000_000L;

    /** A pebibyte: far above any heap, and far enough below overflow for sums. */
    private static final long MAX_BYTES = 1L << 50;

    private static final int[] WEIGHTS = {100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

    private int next;

    /** Returns the index after the last number read, and after its unit. */
    public int next() {
        return next;
    }

    public long integer(Line line, int from) {
        byte[] bytes = line.bytes;
        int end = from < line.start ? from : line.end;
        long value = 0;
        int index = from;
        while (index < end && (char) (bytes[index] - '0') <= 9) {
            value = value * 10 + (bytes[index++] - '0');
        }
        next = Math.min(index, from + MAX_DIGITS);
        return index == from || index != next || value < 0 || value > MAX_VALUE ? BAD : value;
    }

    /**
     * Reads a fraction such as {@code .25}, in billionths, or returns 0 if none stands there. Some locales write a
     * decimal comma.
     */
    public long fraction(Line line, int point) {
        next = point;
        int separator = line.at(point);
        if ((separator != '.' && separator != ',') || !line.isDigit(point + 1)) {
            return 0;
        }
        byte[] bytes = line.bytes;
        int billionths = 0;
        int index = point + 1;
        for (int place = 0; index < line.end && (char) (bytes[index] - '0') <= 9; index++, place++) {
            billionths += place < WEIGHTS.length ? (bytes[index] - '0') * WEIGHTS[place] : 0;
        }
        next = index;
        return billionths;
    }

    /** Reads a time such as {@code 4.421ms} or {@code 0,02s}, as nanoseconds. */
    public long nanos(Line line, int from) {
        long whole = integer(line, from);
        long billionths = fraction(line, next);
        long unit = timeUnit(line);
        if (whole == BAD || unit == BAD || (double) whole * unit > MAX_VALUE) {
            return BAD;
        }
        return whole * unit + billionths * unit / BILLION;
    }

    /** Reads a number without a unit, such as {@code 1.74}, in millionths: milliseconds become nanoseconds. */
    public long millionths(Line line, int from) {
        long whole = integer(line, from);
        long billionths = fraction(line, next);
        return whole == BAD || whole > MAX_VALUE / 1_000_000 ? BAD : whole * 1_000_000 + billionths / 1000;
    }

    /** Reads a size such as {@code 123M} or {@code 4352K}, as bytes. */
    public long bytes(Line line, int from) {
        long count = integer(line, from);
        int shift = shiftOfUnit(line.at(next));
        if (count == BAD || shift < 0 || count > MAX_BYTES >> shift) {
            return BAD;
        }
        next += shift > 0 && line.at(next + 1) == 'B' ? 2 : 1;
        return count << shift;
    }

    /** Returns the value of two digits, or -1. */
    public static int pair(Line line, int from) {
        int tens = line.at(from) - '0';
        int ones = line.at(from + 1) - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }

    /** Returns the power of two that a size's letter stands for, or -1. */
    public static int shiftOfUnit(int letter) {
        return switch (letter) {
            case 'B' -> 0;
            case 'K' -> 10;
            case 'M' -> 20;
            case 'G' -> 30;
            case 'T' -> 40;
            default -> -1;
        };
    }

    private long timeUnit(Line line) {
        int first = line.at(next);
        if (first == 's') {
            next++;
            return BILLION;
        }
        if (line.at(next + 1) != 's' || (first != 'm' && first != 'u' && first != 'n')) {
            return BAD;
        }
        next += 2;
        return first == 'm' ? 1_000_000L : first == 'u' ? 1000L : 1L;
    }
}
