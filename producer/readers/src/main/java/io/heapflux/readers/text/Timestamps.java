package io.heapflux.readers.text;

import static io.heapflux.readers.text.Numbers.pair;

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
        int index = from + SECONDS_END;
        Numbers numbers = new Numbers();
        long nanos = numbers.fraction(line, index);
        boolean bareSeparator = numbers.next() == index && (line.at(index) == '.' || line.at(index) == ',');
        index = bareSeparator ? index + 1 : numbers.next();
        int sign = line.at(index) == '-' ? -1 : 1;
        boolean hasOffset = sign < 0 || line.at(index) == '+';
        int offsetHours = hasOffset ? pair(line, index + 1) : 0;
        int offsetMinutes = hasOffset ? pair(line, index + (line.at(index + 3) == ':' ? 4 : 3)) : 0;
        long localNs = wholeSeconds(line, from, pair(line, from + 5), pair(line, from + 8), from + 11);
        if (localNs == Position.NONE || (offsetHours | offsetMinutes) < 0) {
            return Position.NONE;
        }
        return localNs + nanos - sign * (offsetHours * 60L + offsetMinutes) * 60 * Numbers.BILLION;
    }

    /** The same for a time in UTC and in any layout, given where its year and its {@code 03:04:05} stand. */
    public static long wholeSeconds(Line line, int yearIndex, int month, int day, int timeIndex) {
        int yearOfCentury = pair(line, yearIndex + 2);
        int year = pair(line, yearIndex) * 100 + yearOfCentury;
        int hour = pair(line, timeIndex);
        int minute = pair(line, timeIndex + 3);
        int second = pair(line, timeIndex + 6);
        if (year < 1969 || year > LAST_YEAR || (yearOfCentury | hour | minute | second) < 0) {
            return Position.NONE;
        }
        try {
            long minutes = (LocalDate.of(year, month, day).toEpochDay() * 24 + hour) * 60 + minute;
            return (minutes * 60 + second) * Numbers.BILLION;
        } catch (DateTimeException e) {
            return Position.NONE;
        }
    }
}
