package io.heapflux.cli.metrics;

import io.heapflux.schemas.results.Rolling;
import io.heapflux.schemas.results.Survival;
import io.heapflux.schemas.results.SurvivalRates;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The gauges over a service's runs. Ratios do not add up over workers, so each is that of the worst run. */
enum Level {
    LIVE_RUNS("live_runs", "Runs that have not ended, and were heard of in the last 10 minutes."),
    SILENT_RUNS("silent_runs", "Runs that have not ended, and were not heard of in the last 10 minutes."),
    HEAP_USED("heap_used_bytes", "Heap in use after the latest collection, summed over live runs."),
    HEAP_COMMITTED("heap_committed_bytes", "Committed heap, summed over live runs."),
    FULLEST("heap_used_max_ratio", "Used over committed heap after the latest collection, in the fullest live run."),
    PAUSED("gc_paused_max_ratio", "The highest rolling share of time paused among live runs."),
    SURVIVAL("young_survival_max_ratio", "The highest rolling share of young bytes that survived among live runs."),
    PROMOTION("young_promotion_max_ratio", "The highest rolling share of young bytes promoted among live runs.");

    final String metric;
    final String help;

    Level(String metric, String help) {
        this.metric = metric;
        this.help = help;
    }

    /** Returns a live run's levels. Its rolling figures hold as soon as it has any. */
    static Map<Level, Double> ofRun(
            @Nullable Long usedBytes,
            @Nullable Long committedBytes,
            @Nullable Double pausedShare,
            Survival survival,
            @Nullable Rolling rolling) {
        Map<Level, Double> levels = new EnumMap<>(Level.class);
        LIVE_RUNS.addTo(levels, 1);
        SILENT_RUNS.addTo(levels, 0);
        HEAP_USED.addTo(levels, usedBytes);
        HEAP_COMMITTED.addTo(levels, committedBytes);
        if (usedBytes != null && committedBytes != null && committedBytes > 0) {
            FULLEST.addTo(levels, (double) usedBytes / committedBytes);
        }
        PAUSED.addTo(levels, rolling == null ? pausedShare : rolling.getPausedShare());
        SurvivalRates rates = (rolling == null ? survival : rolling.getSurvival()).getOfUsed();
        if (rates != null) {
            SURVIVAL.addTo(levels, rates.getSurvival());
            PROMOTION.addTo(levels, rates.getPromoted());
        }
        levels.values().removeIf(value -> !Plausible.is(value));
        return levels;
    }

    void addTo(Map<Level, Double> levels, @Nullable Number value) {
        if (value != null) {
            levels.merge(this, value.doubleValue(), metric.endsWith("_max_ratio") ? Math::max : Double::sum);
        }
    }
}
