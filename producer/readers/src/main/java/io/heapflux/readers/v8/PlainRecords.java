package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code --trace-gc}: {@code Scavenge 4.2 (4.3) -> 3.4 (5.3) MB, 1.74 / 0.00 ms (remarks) cause}. */
final class PlainRecords {
    private static final String[] COLLECTORS = {"Scavenge ", "Mark-", "Minor Mark-", "Incremental M"};
    private static final double BYTES_PER_MILLIONTH_MB = 1.048576;

    private final Numbers numbers = new Numbers();
    private final TextCache<String> names = new TextCache<>(name -> name);
    private final Causes causes = new Causes();
    private int next;

    static boolean namesCollector(Line line, int body) {
        return line.hasAny(body, COLLECTORS);
    }

    /** Other flags print lines with the same head, which are neither records nor damaged ones. */
    static boolean resembles(Line line, int from, int to) {
        int arrow = line.indexOf(") -> ", from);
        return namesCollector(line, from) || (arrow >= 0 && arrow < to);
    }

    /**
     * Returns null if no record stands in {@code [from, to)}.
     *
     * @param whole nothing was cut off its end
     */
    @Nullable
    GcCollection read(Line line, int from, int to, boolean whole) {
        int sizes = from;
        while (sizes < to && !line.isDigit(sizes)) {
            sizes++;
        }
        Usage heap = sizes > from && Character.isLetter(line.at(from)) ? readHeap(line, sizes) : null;
        long pauseNs = heap == null ? BAD : readPause(line, to);
        if (heap == null || !Trace.isDuration(pauseNs)) {
            return null;
        }
        List<Phase> phases = List.of();
        next = line.skipSpaces(next);
        while (next < to && line.at(next) == '(') {
            long markingNs = line.has(next, "(+ ") ? numbers.millionths(line, next + 3) : BAD;
            if (Trace.isDuration(markingNs) && line.has(numbers.next(), " ms")) {
                phases = List.of(new Phase(Trace.INCREMENTAL, markingNs));
            }
            int close = line.indexOf(')', next);
            next = close < 0 ? to : line.skipSpaces(close + 1);
        }
        GcCollection gc = Trace.collection(names.get(line, from, line.trimmedEnd(from, sizes)), pauseNs, phases);
        Trace.setHeap(gc, heap);
        gc.setCause(next < to ? causes.read(line, next, to, whole) : null);
        return gc;
    }

    private @Nullable Usage readHeap(Line line, int from) {
        next = from;
        long usedBefore = megabytes(line, " (");
        long committedBefore = megabytes(line, ") -> ");
        long usedAfter = megabytes(line, " (");
        long committedAfter = megabytes(line, ") MB,");
        return (usedBefore | committedBefore | usedAfter | committedAfter) < 0
                ? null
                : new Usage(usedBefore, usedAfter, committedBefore, committedAfter);
    }

    private long megabytes(Line line, String after) {
        long millionths = numbers.millionths(line, next);
        next = numbers.next() + after.length();
        long bytes = Math.round((double) millionths * BYTES_PER_MILLIONTH_MB);
        return millionths != BAD && line.has(numbers.next(), after) && Trace.isSize(bytes) ? bytes : BAD;
    }

    /**
     * Finds {@code a / b ms} or {@code a ms}, past fields such as {@code pooled: 0 MB,}. The smaller number is the
     * embedder's share of the pause. Up to Node 0.12 it stands first, and has no fraction.
     */
    private long readPause(Line line, int to) {
        for (int index = next; index < to && line.at(index) != '('; index++) {
            if (line.at(index - 1) == ' ' && line.isDigit(index)) {
                long pauseNs = numbers.millionths(line, index);
                if (line.has(numbers.next(), " / ")) {
                    boolean whole = line.indexOf('.', index, numbers.next()) < 0;
                    long secondNs = numbers.millionths(line, numbers.next() + 3);
                    pauseNs = whole ? Math.max(pauseNs, secondNs) : pauseNs;
                }
                if (line.has(numbers.next(), " ms")) {
                    next = numbers.next() + 3;
                    return pauseNs;
                }
            }
        }
        return BAD;
    }
}
