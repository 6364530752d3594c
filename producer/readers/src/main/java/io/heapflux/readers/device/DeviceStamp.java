package io.heapflux.readers.device;

import static io.heapflux.readers.text.Numbers.pair;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;

/** The time at the start of a line: {@code [[2027-]01-02 ]03:04:05.678[ +0100]}, or seconds. Any part may be absent. */
final class DeviceStamp {
    static final int ABSENT = -1;

    private static final int MAX_SECONDS_DIGITS = 10;
    private static final long MAX_SECONDS = 7_000_000_000L;
    private static final long SECOND_NS = 1_000_000_000L;

    int year;
    int month;
    int day;
    /** Since midnight, in UTC if it {@link #hasZone}, or since an origin if it {@link #isSeconds}. It is {@code NONE} without a stamp. */
    long nanos;

    boolean isSeconds;
    boolean hasZone;

    private final Numbers numbers = new Numbers();
    private int next;

    /** Returns where the stamp ends, which is {@code from} if there is none. */
    int read(Line line, int from) {
        nanos = NONE;
        isSeconds = false;
        hasZone = false;
        year = ABSENT;
        month = ABSENT;
        int index = from;
        if (line.at(index + 4) == '-' && pair(line, index) >= 0 && pair(line, index + 2) >= 0) {
            year = pair(line, index) * 100 + pair(line, index + 2);
            index += "2027-".length();
        }
        if (line.at(index + 2) == '-' && line.at(index + 5) == ' ') {
            month = pair(line, index);
            day = pair(line, index + 3);
            index += "01-02 ".length();
        }
        return readTimeOfDay(line, index) || (index == from && readSeconds(line, from)) ? next : from;
    }

    private boolean readTimeOfDay(Line line, int from) {
        if (line.at(from + 2) != ':' || line.at(from + 5) != ':') {
            return false;
        }
        int hour = pair(line, from);
        int minute = pair(line, from + 3);
        int second = pair(line, from + 6);
        if ((hour | minute | second) < 0) {
            return false;
        }
        nanos = ((hour * 60L + minute) * 60 + second) * SECOND_NS + fraction(line, from + "03:04:05".length());
        int zone = line.at(next) == ' ' ? next + 1 : next;
        int sign = line.at(zone) == '+' ? 1 : line.at(zone) == '-' ? -1 : 0;
        if (sign != 0 && (pair(line, zone + 1) | pair(line, zone + 3)) >= 0) {
            nanos -= sign * (pair(line, zone + 1) * 60L + pair(line, zone + 3)) * 60 * SECOND_NS;
            hasZone = true;
            next = zone + "+0100".length();
        }
        return true;
    }

    private boolean readSeconds(Line line, int from) {
        long seconds = 0;
        int index = from;
        for (; line.isDigit(index) && index - from < MAX_SECONDS_DIGITS; index++) {
            seconds = seconds * 10 + line.at(index) - '0';
        }
        long fraction = fraction(line, index);
        isSeconds = index > from && next > index + 3 && line.at(next) == ' ' && seconds <= MAX_SECONDS;
        nanos = isSeconds ? seconds * SECOND_NS + fraction : NONE;
        return isSeconds;
    }

    private long fraction(Line line, int point) {
        long nanos = numbers.fraction(line, point);
        next = numbers.next();
        return nanos;
    }
}
