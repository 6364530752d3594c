package io.heapflux.engine.workload;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workload.
 *
 * @param seed decides all the work, and so the collections and their byte counts
 * @param length in heap time; null runs until stopped
 * @param fastForward skip all waiting, but none of the work
 * @param headStart the heap's clock starts this far in the past, and waiting is skipped until it has caught up
 */
public record WorkloadSettings(
        Workload workload,
        long seed,
        String service,
        String instance,
        Map<String, String> labels,
        @Nullable Duration length,
        boolean fastForward,
        Duration headStart) {
    /** Keeps times in nanoseconds well within a long. */
    private static final Duration LONGEST = Duration.ofDays(36_500);

    public WorkloadSettings {
        labels = Map.copyOf(labels);
        if (length != null) {
            requireInRange(length, "length");
        }
        requireInRange(headStart, "head start");
    }

    private static void requireInRange(Duration duration, String name) {
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("The " + name + " must be from 0 to 100 years, not " + duration);
        }
    }
}
