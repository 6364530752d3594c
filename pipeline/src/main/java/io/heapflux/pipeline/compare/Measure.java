package io.heapflux.pipeline.compare;

import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.FigureUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A figure that is compared.
 *
 * @param key its name in a gate and in JSON
 * @param enoughSamples with fewer, it says little
 */
public record Measure(
        String key,
        String label,
        FigureUnit unit,
        boolean higherIsBetter,
        long enoughSamples,
        Function<Side, Reading> reading) {
    public static final List<Measure> ALL = List.of(
            percentile("p50", 10, Durations::getP50Ms),
            percentile("p90", 50, Durations::getP90Ms),
            percentile("p99", 500, Durations::getP99Ms),
            percentile("p999", 5000, Durations::getP999Ms),
            percentile("max", 0, Durations::getMaxMs),
            cost("pauses", "Pauses a minute", FigureUnit.perMinute, Side::pausesPerMinute),
            cost("paused", "Time paused", FigureUnit.share, Side::pausedShare),
            cost("full", "Full GCs a minute", FigureUnit.perMinute, Side::fullPerMinute),
            cost(
                    "stalls",
                    "Stalls a minute",
                    FigureUnit.perMinute,
                    side -> side.stall((of, all) -> of.perMinute((double) all.getCount()))),
            cost(
                    "stall-time",
                    "Stall time a minute",
                    FigureUnit.ms,
                    side -> side.stall((of, all) -> of.perMinute(all.getTotalMs()))),
            utilisation("10ms", 10),
            utilisation("100ms", 100),
            utilisation("1s", 1000),
            utilisation("10s", 10_000),
            cost("allocation", "Allocation", FigureUnit.bytesPerSecond, Side::allocation),
            cost("promotion", "Promotion", FigureUnit.bytesPerSecond, Side::promotion),
            new Measure("live-set", "Live set", FigureUnit.bytes, false, 3, Side::liveSet));

    public static Optional<Measure> named(String key) {
        return ALL.stream().filter(measure -> measure.key.equals(key)).findFirst();
    }

    private static Measure percentile(String key, long enough, Function<Durations, @Nullable Double> figure) {
        return new Measure(
                key, "Pause " + key.replace("p999", "p99.9"), FigureUnit.ms, false, enough, side -> side.pause(figure));
    }

    private static Measure cost(String key, String label, FigureUnit unit, Function<Side, Reading> reading) {
        return new Measure(key, label, unit, false, 0, reading);
    }

    private static Measure utilisation(String span, long spanMs) {
        return new Measure(
                "mmu-" + span,
                "Min. utilisation, " + span.replaceFirst("(?<=\\d)(?=\\D)", " "),
                FigureUnit.share,
                true,
                0,
                side -> side.utilisation(spanMs));
    }
}
