package io.heapflux.pipeline.compare;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.stats.DurationStats;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.Utilisation;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The baseline or the candidate: all its runs as one. A figure is unknown if it is so for any of them. */
public final class Side {
    private final String name;
    private final Map<String, RunSummary> runs = new LinkedHashMap<>();
    private final DurationStats pauses = new DurationStats();
    private final DurationStats stalls = new DurationStats();
    private double liveBytes;
    private long liveSamples;
    private long youngSamples;

    public Side(String name) {
        this.name = name;
    }

    public void add(Results results) {
        results.summaries().forEach(summary -> runs.put(summary.getRun(), summary));
        for (FlatEvent event : results.admitted()) {
            if (event.pauseNs != UNKNOWN) {
                pauses.add(event.pauseNs);
            } else if (event.body == Body.STALL && event.stallKind != StallKind.relocation) {
                stalls.add(event.durationNs);
            }
            if (event.body == Body.COLLECTION && event.kind == GcKind.young) {
                youngSamples += event.promotedBytes == UNKNOWN ? 0 : 1;
            } else if (event.body == Body.COLLECTION && event.kind != GcKind.other && event.usedAfterBytes != UNKNOWN) {
                liveBytes += (double) event.usedAfterBytes;
                liveSamples++;
            }
        }
    }

    public String name() {
        return name;
    }

    public int runs() {
        return runs.size();
    }

    /** Returns such words as {@code hotspot G1}, for each kind of run that it has. */
    public List<String> runtimes() {
        return runs.values().stream()
                .map(run -> run.getRuntime() + (run.getCollector() == null ? "" : " " + run.getCollector()))
                .distinct()
                .toList();
    }

    public @Nullable Double observedMs() {
        return sum(Side::lengthMs);
    }

    public long collections() {
        return runs.values().stream().mapToLong(RunSummary::getCollections).sum();
    }

    /** Returns whether collections are known to be missing, so that counts and rates are too low. */
    public boolean isIncomplete() {
        return runs.values().stream()
                .anyMatch(run -> run.getCoverage() == Coverage.filtered || run.getLostEvents() > 0);
    }

    Reading pause(Function<Durations, @Nullable Double> figure) {
        Durations all = pauses.toRecord();
        return new Reading(allKnow(RunSummary::getPauses) ? figure.apply(all) : null, all.getCount());
    }

    Reading pausesPerMinute() {
        return pause(all -> perMinute((double) all.getCount()));
    }

    Reading pausedShare() {
        return pause(all -> overTime(RunSummary::getPausedShare));
    }

    Reading fullPerMinute() {
        return new Reading(perMinute(sum(RunSummary::getFullCollections)), collections());
    }

    Reading stall(BiFunction<Side, Durations, @Nullable Double> figure) {
        Durations all = stalls.toRecord();
        return new Reading(allKnow(RunSummary::getStalls) ? figure.apply(this, all) : null, all.getCount());
    }

    /** Runs that are shorter than the span have no interval of that length, and so no say. */
    Reading utilisation(long spanMs) {
        return pause(all -> !allKnow(RunSummary::getMinimumMutatorUtilisation)
                ? null
                : runs.values().stream()
                        .flatMap(run -> requireNonNull(run.getMinimumMutatorUtilisation()).stream())
                        .filter(span -> span.getSpanMs() == spanMs)
                        .map(Utilisation::getMinimum)
                        .min(Comparator.naturalOrder())
                        .orElse(null));
    }

    Reading allocation() {
        return new Reading(overTime(RunSummary::getAllocationBytesPerSecond), collections());
    }

    Reading promotion() {
        Double bytesPerMinute = perMinute(sum(RunSummary::getPromotedBytes));
        return new Reading(bytesPerMinute == null ? null : bytesPerMinute / 60, youngSamples);
    }

    Reading liveSet() {
        return new Reading(liveSamples == 0 ? null : liveBytes / liveSamples, liveSamples);
    }

    @Nullable
    Double perMinute(@Nullable Double amount) {
        Double ms = observedMs();
        return amount == null || ms == null || ms == 0 ? null : amount * 60_000 / ms;
    }

    /** Weighs each run's rate by its length, which makes a ratio of sums. */
    private @Nullable Double overTime(Function<RunSummary, @Nullable Double> rate) {
        Double perMinute = perMinute(sum(run -> {
            Long ms = lengthMs(run);
            Double value = rate.apply(run);
            return ms == null || value == null ? null : value * ms;
        }));
        return perMinute == null ? null : perMinute / 60_000;
    }

    /** A run without a collection adds nothing, where it knows nothing. */
    private @Nullable Double sum(Function<RunSummary, @Nullable Number> figure) {
        Double sum = null;
        for (RunSummary run : runs.values()) {
            Number value = figure.apply(run);
            if (value != null) {
                sum = requireNonNullElse(sum, 0.0) + value.doubleValue();
            } else if (run.getCollections() > 0) {
                return null;
            }
        }
        return sum;
    }

    private boolean allKnow(Function<RunSummary, @Nullable Object> figure) {
        return runs.values().stream().allMatch(run -> run.getTotals() == null && figure.apply(run) != null);
    }

    private static @Nullable Long lengthMs(RunSummary run) {
        Long start = run.getStartMs();
        Long end = run.getEndMs();
        return start == null || end == null ? null : end - start;
    }
}
