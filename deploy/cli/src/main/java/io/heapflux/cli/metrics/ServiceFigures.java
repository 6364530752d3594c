package io.heapflux.cli.metrics;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** One service's counters and gauges. */
final class ServiceFigures {
    final Counts counts = new Counts();
    final Map<Level, Double> levels = new EnumMap<>(Level.class);
    final Map<String, Long> openByRule = new HashMap<>();
    long heardMs;

    void add(ServiceFigures more) {
        counts.add(more.counts);
        more.levels.forEach((level, value) -> level.addTo(levels, value));
        more.openByRule.forEach((rule, open) -> openByRule.merge(rule, open, Long::sum));
    }

    /** A count that was once there falls to 0, so that a graph shows its end. */
    void clearGauges() {
        levels.clear();
        levels.put(Level.LIVE_RUNS, 0.0);
        levels.put(Level.SILENT_RUNS, 0.0);
        openByRule.replaceAll((rule, open) -> 0L);
    }
}
