package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;

/**
 * Finds the parts of the current line, {@code [decorator]… GC(id) y: message}, any of which may be absent. Most lines
 * need no more than that, so {@link Stamp} reads the decorators' values only on demand.
 */
final class Prefix {
    private static final int MAX_DECORATORS_BYTES = 512;
    private static final Keywords<String> QUIET_LEVELS = Keywords.of("debug", "trace");

    private final Numbers numbers = new Numbers();
    private int start;
    private int decorators;
    private int last;
    private int beforeLast;
    private int decoratorsEnd;
    private int message;
    private long gcId;
    private boolean gcTagged;
    private int generation;

    void locate(Line line) {
        locateAt(line, line.start());
        if (!hasGcId() && !gcTagged) {
            locateEmbedded(line, message);
        }
    }

    /** Looks for a GC line that begins behind other text, such as an application's unfinished line. */
    boolean locateEmbedded(Line line, int from) {
        for (int close = line.indexOf(']', from); close >= 0; close = line.indexOf(']', close + 1)) {
            if (line.has(close, "] GC(") || isGcTag(line, close + 1)) {
                int first = close + 1;
                int earliest = Math.max(from, close - MAX_DECORATORS_BYTES);
                while (line.at(first - 1) == ']' && line.lastIndexOf('[', earliest, first) >= earliest) {
                    first = line.lastIndexOf('[', earliest, first);
                }
                if (first <= close) {
                    locateAt(line, first);
                    return true;
                }
            }
        }
        return false;
    }

    private void locateAt(Line line, int from) {
        start = from;
        decorators = 0;
        last = -1;
        beforeLast = -1;
        int index = from;
        while (line.at(index) == '[') {
            int close = line.indexOf(']', index);
            if (close < 0) {
                break;
            }
            beforeLast = last;
            last = index;
            decorators++;
            index = close + 1;
        }
        decoratorsEnd = index;
        gcTagged = isGcTag(line, last);
        message = decorators > 0 && line.at(index) == ' ' ? index + 1 : index;
        locateGcId(line);
    }

    private void locateGcId(Line line) {
        gcId = NONE;
        generation = 0;
        if (line.has(message, 'G', 'C') && line.at(message + 2) == '(') {
            long id = numbers.integer(line, message + 3);
            int close = numbers.next();
            if (id != Numbers.BAD && line.at(close) == ')' && (line.at(close + 1) == ' ' || close + 1 == line.end())) {
                gcId = id;
                message = Math.min(line.end(), close + 2);
            }
        }
        int letter = line.at(message);
        if (line.at(message + 1) == ':' && (letter == 'y' || letter == 'Y' || letter == 'O')) {
            generation = letter;
            message = Math.min(line.end(), message + 3);
        }
    }

    private static boolean isGcTag(Line line, int open) {
        int after = line.at(open + 3);
        return (after == ',' || after == ' ' || after == ']') && line.has(open + 1, 'g', 'c') && line.at(open) == '[';
    }

    int start() {
        return start;
    }

    int decorators() {
        return decorators;
    }

    /** Returns where the decorators end, without the tags. */
    int valuesEnd() {
        return gcTagged ? last : decoratorsEnd;
    }

    int message() {
        return message;
    }

    boolean hasGcId() {
        return gcId != NONE;
    }

    long gcId() {
        return gcId;
    }

    /** Returns generational ZGC's letter: y in a minor collection, Y or O in a major one. Otherwise 0. */
    int generation() {
        return generation;
    }

    boolean isGcTagged() {
        return gcTagged;
    }

    /** Returns whether {@code gc} is the only tag, as on every line of a plain log. */
    boolean isOnlyGcTagged(Line line) {
        return gcTagged && line.at(last + 3) != ',';
    }

    /** Tags are padded to the widest so far, so padding shows that the log has other tags too. */
    boolean hasPaddedTags(Line line) {
        return gcTagged && line.at(decoratorsEnd - 2) == ' ';
    }

    boolean hasTag(Line line, String commaAndTag) {
        int index = gcTagged ? line.indexOf(commaAndTag, last) : -1;
        return index >= 0 && index < decoratorsEnd;
    }

    boolean isDebugOrTrace(Line line) {
        int level = gcTagged ? beforeLast : last;
        String name = QUIET_LEVELS.at(line, level + 1);
        return level >= 0 && name != null && line.at(line.skipSpaces(level + 1 + name.length())) == ']';
    }
}
