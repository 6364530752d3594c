package io.heapflux.pipeline.job;

import java.time.Duration;

/**
 * When the job does what its input does not prompt.
 *
 * @param idleAfter a run is reported as idle after between once and twice this much silence
 * @param evictAfter how much longer an idle run keeps its state
 * @param serviceWindowsFor how long after its last change a service's window still takes more
 */
public record JobTiming(
        Duration checkpointInterval, Duration idleAfter, Duration evictAfter, Duration serviceWindowsFor) {
    public static final JobTiming DEFAULT =
            new JobTiming(Duration.ofSeconds(5), Duration.ofSeconds(5), Duration.ofDays(1), Duration.ofMinutes(10));
}
