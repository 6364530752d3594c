package io.heapflux.cli.metrics;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunWindow;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that only grows, for a window or for a service. What no source has told is absent. */
final class Counts {
    /** In seconds. 0.2 is the default threshold of a server's long GC. */
    private static final double[] BOUNDS = {
        0.0001,
        0.00025,
        0.0005,
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.1,
        0.2,
        0.5,
        1,
        2.5,
        5,
        10,
        30,
        Double.POSITIVE_INFINITY
    };

    /** The histogram's count is the sum of its buckets, and must fit a long too. */
    private static final long FULL_BUCKET = Long.MAX_VALUE / 2 / BOUNDS.length;

    final Map<Total, Double> totals = new EnumMap<>(Total.class);
    final Map<String, Long> alertsByRule = new HashMap<>();
    double events;
    double lostEvents;
    double pauseSeconds;
    private final long[] pauses = new long[BOUNDS.length];
    private boolean pausesKnown;

    static Counts of(RunWindow window) {
        Counts counts = new Counts();
        counts.events = Plausible.is((double) window.getEvents()) ? (double) window.getEvents() : 0;
        for (Total total : Total.values()) {
            Number value = total.in(window);
            if (value != null && Plausible.is(value.doubleValue())) {
                counts.totals.put(total, value.doubleValue());
            }
        }
        Durations paused = window.getPauses();
        if (paused != null && Plausible.is(paused.getTotalMs())) {
            counts.pausesKnown = true;
            counts.pauseSeconds = paused.getTotalMs() / 1000;
            for (Bucket bucket : window.getPauseHistogramNs()) {
                int found = Arrays.binarySearch(BOUNDS, bucket.getValue() / 1e9);
                if (Plausible.is((double) bucket.getCount())) {
                    counts.addPauses(found >= 0 ? found : -found - 1, bucket.getCount());
                }
            }
        }
        return counts;
    }

    void add(Counts more) {
        addGrowth(new Counts(), more);
    }

    /** Adds what a revision holds beyond the record that it replaces. Prometheus takes any fall for a restart. */
    void addGrowth(Counts before, Counts after) {
        after.totals.forEach((total, value) ->
                totals.merge(total, Math.max(0, value - before.totals.getOrDefault(total, 0.0)), Double::sum));
        after.alertsByRule.forEach((rule, count) -> alertsByRule.merge(rule, count, Long::sum));
        events += Math.max(0, after.events - before.events);
        lostEvents += after.lostEvents;
        pausesKnown |= after.pausesKnown;
        pauseSeconds += Math.max(0, after.pauseSeconds - before.pauseSeconds);
        for (int i = 0; i < pauses.length; i++) {
            addPauses(i, Math.max(0, after.pauses[i] - before.pauses[i]));
        }
    }

    private void addPauses(int bucket, long count) {
        pauses[bucket] = Math.min(FULL_BUCKET, pauses[bucket] + count);
    }

    @Nullable
    ClassicHistogramBuckets pauseBuckets() {
        return pausesKnown ? ClassicHistogramBuckets.of(BOUNDS, pauses) : null;
    }
}
