package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.readers.text.Timestamps;
import io.heapflux.schemas.wire.EventLimits;

/** A start tag with its attributes, reused for the next one. A figure that is absent or absurd is {@code BAD}. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every figure.
final class Tag {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

    private final Numbers numbers = new Numbers();
    private final TextCache<String> words = new TextCache<>(word -> word);
    private final long[] values = new long[Attribute.values().length];
    private final String[] texts = new String[values.length];
    private long present;

    Element element = Element.VERBOSEGC;

    void begin(Element next) {
        element = next;
        present = 0;
    }

    void set(Attribute attribute, Line line, int from, int to) {
        if (attribute.form == Attribute.Form.TEXT) {
            texts[attribute.ordinal()] = words.get(line, from, to);
        } else {
            long value = switch (attribute.form) {
                case TIME -> time(line, from, to);
                case MILLIS -> nanos(line, from, to);
                case COUNT_OR_MILLIS -> element == Element.TIMESMS ? nanos(line, from, to) : count(line, from, to);
                default -> count(line, from, to);
            };
            if (value < 0) {
                return;
            }
            values[attribute.ordinal()] = value;
        }
        present |= 1L << attribute.ordinal();
    }

    boolean has(Attribute attribute) {
        return (present & 1L << attribute.ordinal()) != 0;
    }

    /** Returns a count, or a duration in nanoseconds. */
    long number(Attribute attribute) {
        return has(attribute) ? values[attribute.ordinal()] : BAD;
    }

    /** Returns the empty string for an absent attribute. */
    String text(Attribute attribute) {
        return has(attribute) ? texts[attribute.ordinal()] : "";
    }

    /** Returns the JVM's local time as if it were UTC, or {@code NONE}. */
    long stampNs() {
        return has(Attribute.TIMESTAMP) ? number(Attribute.TIMESTAMP) : NONE;
    }

    private long count(Line line, int from, int to) {
        long count = numbers.integer(line, from);
        return numbers.next() == to && count <= EventLimits.MAX_BYTES ? count : BAD;
    }

    private long nanos(Line line, int from, int to) {
        long nanos = numbers.millionths(line, from);
        return numbers.next() == to && nanos <= EventLimits.MAX_DURATION_NS ? nanos : BAD;
    }

    /** The old format writes {@code Oct 07 11:46:23 2012}, which Java 5 precedes with the weekday. */
    private static long time(Line line, int from, int to) {
        if (Timestamps.beginsAt(line, from)) {
            return Timestamps.epochNanos(line, from);
        }
        int start = to - "Oct 07 11:46:23 2012".length();
        int month = start < from ? -1 : MONTHS.indexOf(line.text(start, start + 3));
        if (month < 0) {
            return NONE;
        }
        int day = line.at(start + 4) == ' ' ? line.at(start + 5) - '0' : Numbers.pair(line, start + 4);
        return line.isDigit(start + 5) ? Timestamps.wholeSeconds(line, to - 4, month / 3 + 1, day, start + 7) : NONE;
    }
}
