package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Reads the dates of log systems as nanoseconds since the epoch, or {@code NONE}. Without a zone they are in UTC. */
final class WrapperDates {
    /** September 2001. A clock that is before this was never set. */
    private static final long EARLIEST_NS = 1_000_000_000_000_000_000L;

    private static final long LATEST_NS = 7 * EARLIEST_NS;
    private static final int NANOS_DIGITS = 19;

    private WrapperDates() {}

    /** Takes ISO 8601 with any separators, Kibana's layout, or a count of seconds or of a thousandth part of those. */
    static long parse(String text) {
        Line line = Line.of(text);
        if (line.at(13) == ':' && line.isDigit(0)) {
            return at(line, 0);
        }
        return plausible(line.isDigit(0) ? ofCount(text) : Kibana.parse(text));
    }

    static long at(Line line, int index) {
        return plausible(Timestamps.epochNanos(line, index));
    }

    /** Every unit has the same first ten digits, so padding gives nanoseconds. */
    private static long ofCount(String text) {
        int whole = text.indexOf('.') < 0 ? text.length() : text.indexOf('.');
        if (whole < 10 || whole > NANOS_DIGITS || whole % 3 != 1) {
            return NONE;
        }
        try {
            return Long.parseLong((text.replace(".", "") + "000000000").substring(0, NANOS_DIGITS));
        } catch (NumberFormatException e) {
            return NONE;
        }
    }

    private static long plausible(long dateNs) {
        return dateNs >= EARLIEST_NS && dateNs < LATEST_NS ? dateNs : NONE;
    }

    /** A class of its own, so that other logs do not load the formatter. */
    private static final class Kibana {
        private static final DateTimeFormatter LAYOUT =
                DateTimeFormatter.ofPattern("MMM d, uuuu @ HH:mm:ss[.SSSSSSSSS][.SSS]", Locale.US);

        static long parse(String text) {
            if (!text.contains(" @ ")) {
                return NONE;
            }
            try {
                LocalDateTime time = LocalDateTime.parse(text, LAYOUT);
                return ChronoUnit.NANOS.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC));
            } catch (DateTimeException | ArithmeticException e) {
                return NONE;
            }
        }
    }
}
