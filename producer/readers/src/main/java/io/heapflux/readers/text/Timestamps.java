package io.heapflux.readers.text;

import java.time.DateTimeException;
import java.time.LocalDate;

/** Reads ISO 8601 times without making a string, which the JDK's formatter would need. */
public final class Timestamps {
    private static final int SECONDS_END = "2027-01-02T03:04:05".length();

    /** Nanoseconds since the epoch overflow in 2262. */
    private static final int LAST_YEAR = 2200;

    private Timestamps() {}

    /** Returns whether a date and a time appear to begin at this index. */
    public static boolean beginsAt(Line line, int from) {
        return line.at(from + 4) == '-' && line.at(from + 10) == 'T' && line.at(from + 13) == ':' && line.isDigit(from);
    }

    /** Returns nanoseconds since the epoch, or {@link Position#NONE}. The offset may have a colon, or be absent. */
    public static long epochNanos(Line line, int from) {
        int year = digits(line, from, 4);
        int hour = digits(line, from + 11, 2);
        int minute = digits(line, from + 14, 2);
        int second = digits(line, from + 17, 2);
        int index = from + SECONDS_END;
        long nanos = 0;
        if (line.at(index) == '.' || line.at(index) == ',') {
            long weight = 100_000_000;
            for (index++; line.isDigit(index); index++, weight /= 10) {
                nanos += (line.at(index) - '0') * weight;
            }
        }
        int sign = line.at(index) == '-' ? -1 : 1;
        boolean hasOffset = sign < 0 || line.at(index) == '+';
        int offsetHours = hasOffset ? digits(line, index + 1, 2) : 0;
        int offsetMinutes = hasOffset ? digits(line, index + (line.at(index + 3) == ':' ? 4 : 3), 2) : 0;
        if (year < 1969 || year > LAST_YEAR || (hour | minute | second | offsetHours | offsetMinutes) < 0) {
            return Position.NONE;
        }
        try {
            long day = LocalDate.of(year, digits(line, from + 5, 2), digits(line, from + 8, 2))
                    .toEpochDay();
            long minutes = (day * 24 + hour) * 60 + minute - sign * (offsetHours * 60L + offsetMinutes);
            return (minutes * 60 + second) * 1_000_000_000L + nanos;
        } catch (DateTimeException e) {
            return Position.NONE;
        }
    }

    private static int digits(Line line, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (!line.isDigit(i)) {
                return -1;
            }
            value = value * 10 + line.at(i) - '0';
        }
        return value;
    }
}
