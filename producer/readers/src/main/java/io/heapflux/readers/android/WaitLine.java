package io.heapflux.readers.android;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import org.jspecify.annotations.Nullable;

/** Reads {@code WaitForGcToComplete blocked for <time> for cause <cause>} and {@code … <cause> on <other> for <time>}. */
final class WaitLine {
    private static final String FOR = "for ";
    private static final String FOR_CAUSE = " for cause ";

    private final ArtNumbers numbers = new ArtNumbers();
    private final TextCache<String> causes = new TextCache<>(cause -> cause);

    /** Returns null for a damaged line, and for a last one whose cause may be cut short. */
    @Nullable
    Stall read(Line line, int marker, long pid, long tid) {
        int rest = marker + GcLine.WAIT.length();
        int time = line.indexOf(FOR, rest);
        long durationNs = time < 0 ? BAD : numbers.duration(line, time + FOR.length());
        boolean causeLast = time == rest && line.has(numbers.next(), FOR_CAUSE);
        if (durationNs == BAD || (!line.isTerminated() && (time == rest || durationNs == 0))) {
            return null;
        }
        String cause =
                causeLast ? word(line, numbers.next() + FOR_CAUSE.length()) : time > rest ? word(line, rest) : null;
        Stall stall = new Stall();
        stall.setKind("Alloc".equals(cause) ? StallKind.allocation : StallKind.collection);
        stall.setThread(tid == NONE ? null : tid == pid ? "main" : "thread " + tid);
        stall.setCause(cause);
        stall.setDurationNs(durationNs);
        return stall;
    }

    private @Nullable String word(Line line, int from) {
        int end = from;
        while (Character.isLetter(line.at(end))) {
            end++;
        }
        return end == from ? null : causes.get(line, from, end);
    }
}
