package io.heapflux.readers.ark;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/** Reads numbers as C++ streams print them, such as {@code 0.25}, {@code 1.2e+06} and {@code nan}. */
final class ArkNumbers {
    static final double KB = 1024;
    static final double MB = KB * KB;

    private static final double MS = 1e6;

    private int next;
    private boolean damaged;

    int next() {
        return next;
    }

    /** Returns whether a reading has failed since the last call. A {@code nan} is unknown, but no failure. */
    boolean takeDamage() {
        boolean found = damaged;
        damaged = false;
        return found;
    }

    /** Skips the spaces before it. Returns NaN for what is unknown or no number. */
    double number(Line line, int from) {
        int start = line.skipSpaces(from);
        next = line.at(start) == '-' ? start + 1 : start;
        if (line.has(next, "nan") || line.has(next, "inf")) {
            next += 3;
            return Double.NaN;
        }
        damaged |= !line.isDigit(start);
        double digits = digits(line, 0);
        double divisor = 1;
        if ((line.at(next) == '.' || line.at(next) == ',') && line.isDigit(next + 1)) {
            int fraction = ++next;
            digits = digits(line, digits);
            for (int i = fraction; i < next; i++) {
                divisor *= 10;
            }
        }
        if (line.at(next) == 'e' && line.isDigit(next + 2)) {
            int sign = line.at(next + 1) == '-' ? 1 : -1;
            next += 2;
            divisor *= Math.pow(10, sign * digits(line, 0));
        }
        return line.isDigit(start) ? digits / divisor : Double.NaN;
    }

    private double digits(Line line, double before) {
        double value = before;
        for (; line.isDigit(next); next++) {
            value = value * 10 + (line.at(next) - '0');
        }
        return value;
    }

    /** Reads milliseconds, as nanoseconds. */
    @Nullable
    Long nanos(Line line, int from) {
        return within(number(line, from) * MS, EventLimits.MAX_DURATION_NS);
    }

    @Nullable
    Long bytes(Line line, int from, double unit) {
        return within(number(line, from) * unit, EventLimits.MAX_BYTES);
    }

    /** Reads a number and the {@code KB} or {@code MB} behind it. */
    @Nullable
    Long size(Line line, int from) {
        double amount = number(line, from);
        int unit = line.skipSpaces(next);
        boolean mega = line.has(unit, "MB");
        if (!mega && !line.has(unit, "KB")) {
            damaged = true;
            return null;
        }
        return within(amount * (mega ? MB : KB), EventLimits.MAX_BYTES);
    }

    private @Nullable Long within(double value, long max) {
        damaged |= value > (double) max;
        return value <= (double) max ? Math.round(value) : null;
    }
}
