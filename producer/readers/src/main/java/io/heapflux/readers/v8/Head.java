package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.wire.EventLimits;

/**
 * Finds what V8 puts before a record, as in {@code [3314:0x55eefe320170]   519 ms: }. It can stand anywhere in a line:
 * behind an application's unfinished one, or behind a record that a crash report has cut.
 */
final class Head {
    private static final String UNIT = " ms: ";
    private static final int TIME_WIDTH = 8;
    private static final int MAX_ISOLATE_BYTES = 48;

    private final Numbers numbers = new Numbers();
    private final TextCache<String> isolates = new TextCache<>(isolate -> isolate);

    /** The pid and the isolate's address, or the empty string in the crash reports of Node 4, which lack both. */
    String isolate = "";

    long uptimeNs;
    int start;
    int body;

    /** Moves to the first head at or after an index, and returns whether there is one. */
    boolean find(Line line, int from) {
        for (int colon = line.indexOf(':', from); colon >= 0; colon = line.indexOf(':', colon + 1)) {
            int unit = colon - UNIT.indexOf(':');
            if (line.has(unit, " ms:") && readBackFrom(line, unit)) {
                body = Math.min(line.end(), unit + UNIT.length());
                return true;
            }
        }
        return false;
    }

    /** Reads the isolate of a line that has no time, and returns whether it begins with one. */
    boolean findUntimed(Line line) {
        int close = line.at(line.start()) == '[' ? line.indexOf(']', line.start()) : -1;
        body = close + 2;
        return close >= 0 && readIsolate(line, close);
    }

    private boolean readBackFrom(Line line, int unit) {
        int digits = unit;
        while (line.isDigit(digits - 1)) {
            digits--;
        }
        uptimeNs = numbers.millionths(line, digits);
        if (uptimeNs == BAD || uptimeNs > 10 * EventLimits.MAX_DURATION_NS) {
            return false;
        }
        int close = line.trimmedEnd(line.start(), digits) - 1;
        if (close >= line.start()) {
            close = beforeIsolateTag(line, close);
            return line.at(close) == ']' && readIsolate(line, close);
        }
        isolate = "";
        start = line.start();
        return unit - start >= TIME_WIDTH;
    }

    /** Node 4 and 5 repeat the address in an nvp record: {@code [3314:0x3e86f000] [I:0x3e86f000]}. */
    private static int beforeIsolateTag(Line line, int close) {
        int open = line.lastIndexOf('[', Math.max(line.start(), close - MAX_ISOLATE_BYTES), close);
        return line.has(open, "[I:") ? line.trimmedEnd(line.start(), open) - 1 : close;
    }

    /** Takes {@code [pid]}, {@code [pid:address]} and {@code [pid:address:id]}, which all mean the second. */
    private boolean readIsolate(Line line, int close) {
        start = line.lastIndexOf('[', Math.max(line.start(), close - MAX_ISOLATE_BYTES), close);
        if (line.at(start) != '[' || numbers.integer(line, start + 1) == BAD) {
            return false;
        }
        int end = numbers.next();
        if (line.at(end) == ':') {
            do {
                end++;
            } while (Character.digit(line.at(end), 16) >= 0 || line.at(end) == 'x');
        }
        if (end != close && (line.at(end) != ':' || numbers.integer(line, end + 1) == BAD || numbers.next() != close)) {
            return false;
        }
        isolate = isolates.get(line, start + 1, end);
        return true;
    }
}
