package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value for each {@link Counter}. Being sums, they add up over windows and subtract again. */
final class Counters {
    final long[] values = new long[Counter.COUNT];

    Counters() {}

    Counters(List<Long> state) {
        for (int i = 0; i < state.size(); i++) {
            values[i] = state.get(i);
        }
    }

    long get(Counter counter) {
        return values[counter.index];
    }

    void set(Counter counter, long value) {
        values[counter.index] = value;
    }

    void add(Counter counter, long amount) {
        values[counter.index] += amount;
    }

    void add(Counters other, long times) {
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i] * times;
        }
    }

    void add(GcCollection gc) {
        add(Counter.COLLECTIONS, 1);
        addTime(gc.getDurationNs(), Counter.GC_TIME_NS, Counter.UNTIMED_COLLECTIONS);
        if (gc.getBlocking()) {
            add(Counter.BLOCKING_COLLECTIONS, 1);
            addTime(gc.getDurationNs(), Counter.BLOCKING_TIME_NS, Counter.UNTIMED_BLOCKING_COLLECTIONS);
        }
        if (gc.getKind() == GcKind.full) {
            add(Counter.FULL_COLLECTIONS, 1);
        }
        switch (gc.getKind()) {
            case young -> addSurvival(gc);
            case old, full, shared, concurrent, degenerated -> addAlive(gc.getHeap());
            case mixed, other -> {}
        }
    }

    private void addTime(@Nullable Long durationNs, Counter time, Counter untimed) {
        if (durationNs == null) {
            add(untimed, 1);
        } else {
            add(time, durationNs);
        }
    }

    private void addSurvival(GcCollection gc) {
        Long copied = gc.getCopiedBytes();
        Long promoted = gc.getPromotedBytes();
        if (copied == null || promoted == null) {
            return;
        }
        long used = youngBytes(gc.getSpaces(), Usage::getUsedBeforeBytes);
        if (used > 0) {
            add(Counter.YOUNG_USED_BYTES, used);
            add(Counter.COPIED_OF_USED_BYTES, copied);
            add(Counter.PROMOTED_OF_USED_BYTES, promoted);
        }
        long committed = youngBytes(gc.getSpaces(), Usage::getCommittedBeforeBytes);
        if (committed > 0) {
            add(Counter.YOUNG_COMMITTED_BYTES, committed);
            add(Counter.COPIED_OF_COMMITTED_BYTES, copied);
            add(Counter.PROMOTED_OF_COMMITTED_BYTES, promoted);
        }
        if (gc.getSurvivalEstimated() && (used > 0 || committed > 0)) {
            add(Counter.ESTIMATED_SURVIVALS, 1);
        }
    }

    /** Returns the figure summed over the young spaces, or -1 if any of them lacks it. */
    private static long youngBytes(List<Space> spaces, Function<Usage, @Nullable Long> figure) {
        long sum = 0;
        for (int i = 0; i < spaces.size(); i++) {
            Space space = spaces.get(i);
            if (space.getGeneration() == Generation.young) {
                Long bytes = figure.apply(space.getUsage());
                if (bytes == null) {
                    return -1;
                }
                sum += bytes;
            }
        }
        return sum;
    }

    private void addAlive(@Nullable Usage heap) {
        if (heap != null && heap.getUsedAfterBytes() != null && heap.getCommittedBeforeBytes() != null) {
            add(Counter.ALIVE_BYTES, heap.getUsedAfterBytes());
            add(Counter.ALIVE_COMMITTED_BYTES, heap.getCommittedBeforeBytes());
        }
    }

    void clear() {
        Arrays.fill(values, 0);
    }

    List<Long> toState() {
        return Arrays.stream(values).boxed().toList();
    }
}
