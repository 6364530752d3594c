package io.heapflux.pipeline.job;

import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.Map;

/**
 * How a job runs.
 *
 * @param kafka client properties, {@code bootstrap.servers} among them
 * @param idleAfter a run is reported as idle after between once and twice this much silence
 * @param untilCaughtUp stop once all input that was there at the start is committed and reported
 */
public record JobSettings(
        Map<String, String> kafka,
        String prefix,
        int lanes,
        Duration checkpointInterval,
        Duration idleAfter,
        boolean untilCaughtUp) {

    public JobSettings(Map<String, String> kafka, String prefix, int lanes, boolean untilCaughtUp) {
        this(kafka, prefix, lanes, Duration.ofSeconds(5), Duration.ofSeconds(5), untilCaughtUp);
    }

    String topic(Topic<?> topic) {
        return topic.name(prefix);
    }

    String group() {
        return prefix + "job";
    }
}
