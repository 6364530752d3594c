package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.Arrays;
import java.util.List;

/** One value for each {@link Counter}. Being sums, they add up over windows and subtract again. */
final class Counters {
    private static final long LONG_FULL_GC_NS = 40_000_000;

    final long[] values = new long[Counter.COUNT];

    Counters() {}

    Counters(List<Long> state) {
        for (int i = 0; i < Math.min(state.size(), values.length); i++) {
            values[i] = state.get(i);
        }
    }

    long get(Counter counter) {
        return values[counter.index()];
    }

    void set(Counter counter, long value) {
        values[counter.index()] = value;
    }

    void add(Counter counter, long amount) {
        values[counter.index()] += amount;
    }

    void add(Counters other, long times) {
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i] * times;
        }
    }

    void addCollection(FlatEvent gc) {
        add(Counter.COLLECTIONS, 1);
        addTime(gc.durationNs, Counter.GC_TIME_NS, Counter.UNTIMED_COLLECTIONS);
        if (gc.blocking) {
            add(Counter.BLOCKING_COLLECTIONS, 1);
            addTime(gc.durationNs, Counter.BLOCKING_TIME_NS, Counter.UNTIMED_BLOCKING_COLLECTIONS);
        }
        if (gc.kind == GcKind.full) {
            add(Counter.FULL_COLLECTIONS, 1);
            add(Counter.LONG_FULL_GCS, gc.pauseNs > LONG_FULL_GC_NS ? 1 : 0);
        }
        if (gc.kind == GcKind.young) {
            addSurvival(gc);
        } else if (gc.kind != GcKind.mixed && gc.kind != GcKind.other) {
            addAlive(gc);
        }
    }

    private void addTime(long durationNs, Counter time, Counter untimed) {
        if (durationNs == UNKNOWN) {
            add(untimed, 1);
        } else {
            add(time, durationNs);
        }
    }

    private void addSurvival(FlatEvent gc) {
        if (gc.copiedBytes == UNKNOWN || gc.promotedBytes == UNKNOWN) {
            return;
        }
        if (gc.youngUsedBeforeBytes > 0) {
            add(Counter.YOUNG_USED_BYTES, gc.youngUsedBeforeBytes);
            add(Counter.COPIED_OF_USED_BYTES, gc.copiedBytes);
            add(Counter.PROMOTED_OF_USED_BYTES, gc.promotedBytes);
        }
        if (gc.youngCommittedBeforeBytes > 0) {
            add(Counter.YOUNG_COMMITTED_BYTES, gc.youngCommittedBeforeBytes);
            add(Counter.COPIED_OF_COMMITTED_BYTES, gc.copiedBytes);
            add(Counter.PROMOTED_OF_COMMITTED_BYTES, gc.promotedBytes);
        }
        if (gc.survivalEstimated && (gc.youngUsedBeforeBytes > 0 || gc.youngCommittedBeforeBytes > 0)) {
            add(Counter.ESTIMATED_SURVIVALS, 1);
        }
    }

    private void addAlive(FlatEvent gc) {
        if (gc.usedAfterBytes != UNKNOWN && gc.committedBeforeBytes != UNKNOWN) {
            add(Counter.ALIVE_BYTES, gc.usedAfterBytes);
            add(Counter.ALIVE_COMMITTED_BYTES, gc.committedBeforeBytes);
        }
    }

    void clear() {
        Arrays.fill(values, 0);
    }

    List<Long> toState() {
        return Arrays.stream(values).boxed().toList();
    }
}
