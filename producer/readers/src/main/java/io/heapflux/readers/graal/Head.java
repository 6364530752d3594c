package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.wire.EventLimits;

/**
 * Finds what stands before a message, anywhere in a line: {@code [1.353s] GC(0) } from GraalVM for JDK 21 on, and
 * before that a bracket with {@code 1353 msec: }, the value of {@code System.nanoTime()}, or no time.
 */
final class Head {
    static final String BEFORE = " GC: before ";
    static final String AFTER = " GC: after ";
    static final String PARAMETERS = "Heap policy parameters:";

    private static final String[] OLD_MESSAGES = {Summary.INCREMENTAL, Summary.FULL, BEFORE, AFTER, PARAMETERS};
    private static final String MILLISECONDS = " msec: ";
    private static final String ID = "] GC(";
    private static final long MAX_TIME_NS = 100 * EventLimits.MAX_DURATION_NS;

    private final Numbers numbers = new Numbers();

    long timeNs;
    /** Otherwise the time counts from some moment before the process began. */
    boolean isUptime;

    long gcId;
    int message;

    boolean find(Line line) {
        for (int open = line.indexOf('[', line.start()); open >= 0; open = line.indexOf('[', open + 1)) {
            if (readNumbered(line, open + 1) || readOld(line, open + 1)) {
                return timeNs <= MAX_TIME_NS;
            }
        }
        return false;
    }

    boolean isNumbered() {
        return gcId != NONE;
    }

    private boolean readNumbered(Line line, int from) {
        timeNs = numbers.nanos(line, from);
        if (timeNs == BAD || !line.has(numbers.next(), ID)) {
            return false;
        }
        isUptime = true;
        gcId = numbers.integer(line, numbers.next() + ID.length());
        message = numbers.next() + 2;
        return gcId != BAD && line.has(numbers.next(), ')', ' ');
    }

    private boolean readOld(Line line, int from) {
        long number = numbers.integer(line, from);
        isUptime = number != BAD && number <= MAX_TIME_NS / 1_000_000 && line.has(numbers.next(), MILLISECONDS);
        timeNs = number == BAD ? NONE : isUptime ? number * 1_000_000 : number;
        gcId = NONE;
        message = numbers.next() + (isUptime ? MILLISECONDS.length() : 0);
        return line.hasAny(message, OLD_MESSAGES);
    }
}
