package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Timestamps;

/**
 * The date, uptime and GC id before a bracket, as in {@code 2027-01-02T03:55:19.548+0000: 0.407: #3: [}. Each is
 * optional and written on its own, so those of two threads can be shuffled. What is absent or garbled is {@code NONE}.
 */
final class Stamps {
    private static final int DATE_LENGTH = "2027-01-02T03:55:19.548+0000".length();
    private static final long MAX_UPTIME_NS = 1_000_000_000 * Quantities.SECOND_NS;

    private final Quantities quantities = new Quantities();

    long wallNs;
    long uptimeNs;
    long gcId;

    /** Where the stamps begin, which is at the bracket if there are none. */
    int start;

    /** Returns whether a stamp seems to end at a bracket. */
    static boolean precede(Line line, int bracket) {
        if (!line.has(bracket - 2, ':', ' ') || !line.isDigit(bracket - 3)) {
            return false;
        }
        int digits = Quantities.digitsEndingAt(line, bracket - 2);
        int count = bracket - 2 - digits;
        return switch (line.at(digits - 1)) {
            case '#' -> true;
            case '.', ',' -> count >= "407".length();
            case '+', '-' -> count >= "0000".length();
            default -> false;
        };
    }

    void read(Line line, int bracket) {
        wallNs = NONE;
        uptimeNs = NONE;
        gcId = NONE;
        start = bracket;
        int digits = Quantities.digitsEndingAt(line, start - 2);
        if (precede(line, start) && line.at(digits - 1) == '#') {
            long id = quantities.scaled(line, digits, 1, Long.MAX_VALUE);
            gcId = id == BAD ? NONE : id;
            start = digits - 1;
        }
        if (precede(line, start) && Quantities.isSeparator(line, start - ".407: ".length())) {
            readUptime(line, Quantities.numberEndingAt(line, start - 2));
        }
        int date = start - 2 - DATE_LENGTH;
        if (precede(line, start) && Timestamps.beginsAt(line, date)) {
            wallNs = Timestamps.epochNanos(line, date);
            start = date;
        } else if (uptimeNs == NONE && Timestamps.beginsAt(line, line.start())) {
            // A date has a fixed width, so it survives whatever is written behind it.
            wallNs = Timestamps.epochNanos(line, line.start());
        }
    }

    private void readUptime(Line line, int from) {
        // Behind these characters its first digits are the last ones of another number.
        int before = line.at(from - 1);
        if (before != '.' && before != ',' && before != '+' && before != '-') {
            long nanos = quantities.scaled(line, from, Quantities.SECOND_NS, MAX_UPTIME_NS);
            uptimeNs = nanos == BAD ? NONE : nanos;
            start = from;
        }
    }
}
