package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.Usage;
import org.jspecify.annotations.Nullable;

/** The figures behind a title, as in {@code 62M->35M(123M) 7.699ms}. One that is absent is {@link Numbers#BAD}. */
public final class Figures {
    private final Numbers numbers = new Numbers();

    int titleEnd;
    long durationNs;
    long usedBefore;
    long usedAfter;
    long committedBefore;
    long committedAfter;
    boolean hasArrow;

    /** Searches for the figures, so that new text before, between or after them loses none. */
    void read(Line line, int from) {
        int arrow = line.indexOf("->", from);
        hasArrow = arrow >= 0;
        titleEnd = line.end();
        durationNs = BAD;
        int tokenEnd = line.end();
        while (tokenEnd > Math.max(from, arrow) && durationNs == BAD) {
            int space = line.lastIndexOf(' ', from, tokenEnd);
            long nanos = space > from && line.isDigit(space + 1) ? numbers.nanos(line, space + 1) : BAD;
            if (nanos != BAD && numbers.next() == tokenEnd) {
                durationNs = nanos;
                titleEnd = space;
            }
            tokenEnd = space;
        }
        usedAfter = BAD;
        if (hasArrow) {
            titleEnd = Math.max(from, line.lastIndexOf(' ', from, arrow));
            readSizes(line, titleEnd + 1);
        }
    }

    /** Reads {@code before->after}, where either may be followed by the committed size or by ZGC's percentage. */
    boolean readSizes(Line line, int from) {
        usedAfter = BAD;
        usedBefore = numbers.bytes(line, from);
        int index = numbers.next();
        committedBefore = bracketed(line, index);
        index = line.at(index) == '(' ? line.indexOf(')', index) + 1 : index;
        if (usedBefore != BAD && line.has(index, '-', '>')) {
            usedAfter = numbers.bytes(line, index + 2);
            committedAfter = bracketed(line, numbers.next());
        }
        return hasSizes();
    }

    /** Takes figures that were read from a line of another shape. */
    public void set(long nanos, @Nullable Usage heap) {
        durationNs = nanos;
        usedBefore = orBad(heap == null ? null : heap.getUsedBeforeBytes());
        usedAfter = orBad(heap == null ? null : heap.getUsedAfterBytes());
        committedBefore = orBad(heap == null ? null : heap.getCommittedBeforeBytes());
        committedAfter = orBad(heap == null ? null : heap.getCommittedAfterBytes());
    }

    boolean hasDuration() {
        return durationNs != BAD;
    }

    boolean hasSizes() {
        return usedAfter != BAD;
    }

    @Nullable
    Usage usage() {
        return hasSizes() ? new Usage(usedBefore, usedAfter, known(committedBefore), known(committedAfter)) : null;
    }

    /** A failed evacuation can leave more in use than before. It freed nothing. */
    @Nullable
    Long freedBytes() {
        return hasSizes() ? Math.max(0, usedBefore - usedAfter) : null;
    }

    public static @Nullable Long known(long value) {
        return value == BAD ? null : value;
    }

    private static long orBad(@Nullable Long value) {
        return value == null ? BAD : value;
    }

    private long bracketed(Line line, int open) {
        return line.at(open) == '(' ? numbers.bytes(line, open + 1) : BAD;
    }
}
