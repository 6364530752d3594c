package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.Phase;
import org.jspecify.annotations.Nullable;

/** Reads what the concurrent threads of CMS and G1 write when they end a phase. */
final class ConcurrentPhases {
    /** The words behind {@code concurrent-}, and the name that the unified log gives the phase. */
    private static final String[][] NAMES = {
        {"mark:", "Concurrent Mark"},
        {"preclean:", "Concurrent Preclean"},
        {"abortable-preclean:", "Concurrent Abortable Preclean"},
        {"sweep:", "Concurrent Sweep"},
        {"reset:", "Concurrent Reset"},
        {"root-region-scan-end,", "Concurrent Scan Root Regions"},
        {"mark-end,", "Concurrent Mark"},
        {"count-end,", "Concurrent Count"}
    };

    private final Quantities quantities = new Quantities();

    /** Returns the phase that the text up to a closing bracket ends, if it ends one. */
    @Nullable
    Phase read(Line line, int from, int close) {
        for (String[] name : NAMES) {
            if (line.has(from, name[0])) {
                // CMS gives the processor time, a slash, and the time that passed.
                int time = Math.max(line.lastIndexOf('/', from, close), from + name[0].length()) + 1;
                long durationNs = quantities.duration(line, time, Quantities.SECOND_NS);
                return durationNs == BAD ? null : new Phase(name[1], durationNs);
            }
        }
        return null;
    }
}
