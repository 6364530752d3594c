package io.heapflux.readers.hotspot;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;

/** Reads ZGC's {@code Allocation Stall (thread) 4.421ms}. A thread's name can hold anything, parentheses too. */
final class Stalls {
    private static final String ALLOCATION = "Allocation Stall (";
    private static final String RELOCATION = "Relocation Stall (";
    private static final Keywords<String> KINDS = Keywords.of(ALLOCATION, RELOCATION);

    private final RunOutput output;
    private final TextCache<String> names;
    private final Numbers numbers = new Numbers();

    Stalls(RunOutput output, TextCache<String> names) {
        this.output = output;
        this.names = names;
    }

    static boolean isStall(Line line, int message) {
        return KINDS.standAt(line, message);
    }

    /** Returns whether the line was understood. */
    boolean read(Line line, Prefix prefix, ZgcCycles cycles) {
        int thread = prefix.message() + ALLOCATION.length();
        int close = line.lastIndexOf(')', thread, line.end());
        long durationNs = numbers.nanos(line, close + 2);
        if (close < thread || durationNs == Numbers.BAD) {
            // At debug level a stall also has a start line, without a duration.
            return close == line.end() - 1 && !prefix.isOnlyGcTagged(line);
        }
        Stall stall = new Stall();
        stall.setThread(names.get(line, thread, close));
        stall.setDurationNs(durationNs);
        if (line.has(prefix.message(), ALLOCATION)) {
            stall.setKind(StallKind.allocation);
            cycles.stalled(stall);
        } else {
            stall.setKind(StallKind.relocation);
            stall.setGcId(prefix.hasGcId() ? prefix.gcId() : null);
        }
        output.add(stall, line);
        return true;
    }
}
