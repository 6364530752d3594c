package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.GcCollection;

/** The sizes that {@code --trace-gc-verbose} lists after each of an isolate's collections. */
final class SpaceTable {
    private final Numbers numbers = new Numbers();
    private long youngBytes = BAD;
    private long previousOldBytes = BAD;
    private long promotedBytes = BAD;

    /** Returns whether this row is the last one that matters. */
    boolean read(Line line, int body) {
        if (line.has(body, "New space,")) {
            youngBytes = used(line, body);
        } else if (line.has(body, "New large object space,") && youngBytes != BAD) {
            youngBytes += Math.max(0, used(line, body));
        } else if (line.has(body, "All spaces,")) {
            long allBytes = used(line, body);
            long oldBytes = youngBytes == BAD || allBytes < youngBytes ? BAD : allBytes - youngBytes;
            promotedBytes = oldBytes == BAD || previousOldBytes == BAD ? BAD : Math.max(0, oldBytes - previousOldBytes);
            previousOldBytes = oldBytes;
            return true;
        }
        return false;
    }

    /** The old generation's growth since the previous table also holds what was allocated straight into it. */
    void describe(GcCollection gc) {
        if (previousOldBytes != BAD) {
            Trace.setGenerations(gc, youngBytes, promotedBytes);
            gc.setSurvivalEstimated(gc.getCopiedBytes() != null);
        }
    }

    private long used(Line line, int body) {
        int label = line.indexOf("used:", body);
        long kilobytes = label < 0 ? BAD : numbers.integer(line, line.skipSpaces(label + "used:".length()));
        boolean whole = kilobytes != BAD && line.has(numbers.next(), " KB");
        return whole && kilobytes <= Integer.MAX_VALUE ? kilobytes * 1024 : BAD;
    }
}
