package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.FigureUnit;

/** What can be tuned of each diagnosis, with its key in the configuration and its default. */
public enum Threshold {
    OVERHEAD_PAUSED(Rule.GC_OVERHEAD, "paused", FigureUnit.share, 0.1),
    OVERHEAD_CLEAR(Rule.GC_OVERHEAD, "clear-after", FigureUnit.ms, 300_000),
    STORM_FACTOR(Rule.GC_STORM, "factor", FigureUnit.factor, 4),
    STORM_RATE(Rule.GC_STORM, "per-minute", FigureUnit.count, 60),
    STORM_CLEAR(Rule.GC_STORM, "clear-after", FigureUnit.ms, 120_000),
    EXHAUSTION_FREED(Rule.HEAP_EXHAUSTION, "freed", FigureUnit.share, 0.1),
    EXHAUSTION_COLLECTIONS(Rule.HEAP_EXHAUSTION, "collections", FigureUnit.count, 2),
    EXHAUSTION_CLEAR(Rule.HEAP_EXHAUSTION, "clear-after", FigureUnit.ms, 300_000),
    LEAK_GROWTH(Rule.LEAK, "growth", FigureUnit.share, 0.1),
    LEAK_PATIENCE(Rule.LEAK, "patience", FigureUnit.ms, 45_000),
    LEAK_HORIZON(Rule.LEAK, "horizon", FigureUnit.ms, 7 * 86_400_000),
    PROMOTION_SHARE(Rule.PREMATURE_PROMOTION, "promoted", FigureUnit.share, 0.25),
    FRAGMENTATION_SHARE(Rule.FRAGMENTATION, "free-slots", FigureUnit.share, 0.5),
    FRAGMENTATION_BYTES(Rule.FRAGMENTATION, "at-least", FigureUnit.bytes, 16 << 20),
    FRAGMENTATION_CLEAR(Rule.FRAGMENTATION, "clear-after", FigureUnit.ms, 300_000),
    STALLS_RATE(Rule.ALLOCATION_STALLS, "per-minute", FigureUnit.count, 10),
    STALLS_TIME(Rule.ALLOCATION_STALLS, "waited", FigureUnit.ms, 100),
    STALLS_CLEAR(Rule.ALLOCATION_STALLS, "clear-after", FigureUnit.ms, 300_000),
    FAILURE_TIMES(Rule.EVACUATION_FAILURE, "times", FigureUnit.count, 1),
    FAILURE_CLEAR(Rule.EVACUATION_FAILURE, "clear-after", FigureUnit.ms, 1_800_000),
    EXPLICIT_TIMES(Rule.EXPLICIT_GC, "times", FigureUnit.count, 1),
    // Longer than the hour after which RMI asks for a collection.
    EXPLICIT_CLEAR(Rule.EXPLICIT_GC, "clear-after", FigureUnit.ms, 7_200_000),
    STARVED_FACTOR(Rule.CPU_STARVED, "factor", FigureUnit.factor, 2),
    STARVED_PAUSE(Rule.CPU_STARVED, "pause", FigureUnit.ms, 100),
    STARVED_TIMES(Rule.CPU_STARVED, "times", FigureUnit.count, 1),
    STARVED_CLEAR(Rule.CPU_STARVED, "clear-after", FigureUnit.ms, 1_800_000),
    SILENT_AFTER(Rule.SILENT, "after", FigureUnit.ms, 60_000),
    GONE_AFTER(Rule.SILENT, "gone-after", FigureUnit.ms, 300_000),
    OUTLIER_FACTOR(Rule.OUTLIER, "factor", FigureUnit.factor, 3),
    OUTLIER_PAUSED(Rule.OUTLIER, "paused", FigureUnit.share, 0.02),
    OUTLIER_FOR(Rule.OUTLIER, "for", FigureUnit.ms, 60_000);

    public final Rule rule;
    public final String key;
    public final FigureUnit unit;
    final double standard;

    Threshold(Rule rule, String key, FigureUnit unit, double standard) {
        this.rule = rule;
        this.key = key;
        this.unit = unit;
        this.standard = standard;
    }
}
