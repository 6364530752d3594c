package io.heapflux.readers.v8;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import org.jspecify.annotations.Nullable;

/** Reads why a GC ran. V8 follows that with why it chose the collector, and before Node 18 with nothing in between. */
final class Causes {
    private static final String[] KNOWN = {
        "allocation failure",
        "allocation limit",
        "background allocation failure",
        "context disposal",
        "external finalize",
        "external memory pressure",
        "finalize incremental marking via stack guard",
        "finalize incremental marking via task",
        "heap profiler",
        "idle task",
        "last resort",
        "low memory notification",
        "memory pressure",
        "memory reducer",
        "task",
        "testing"
    };

    private static final String[] COLLECTOR_REASONS = {" GC in old space", " scavenge might", " promotion limit"};

    private final TextCache<String> others = new TextCache<>(cause -> cause);

    /** Returns null if there is none, or if its end may have been cut off. */
    @Nullable
    String read(Line line, int from, int to, boolean whole) {
        int start = line.at(from) == '[' ? from + 1 : from;
        for (String cause : KNOWN) {
            if (line.has(start, cause)) {
                return cause;
            }
        }
        int end = start;
        while (end < to && line.at(end) != ';' && line.at(end) != ']' && !line.hasAny(end, COLLECTOR_REASONS)) {
            end++;
        }
        return (whole || end < to) && Character.isLetter(line.at(start)) && end > start
                ? others.get(line, start, end)
                : null;
    }
}
