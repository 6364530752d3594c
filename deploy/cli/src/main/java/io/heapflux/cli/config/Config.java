package io.heapflux.cli.config;

import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a configuration file says, with the defaults for all that it leaves out.
 *
 * @param retentionMs Kafka's {@code retention.ms} by topic suffix; a topic without one takes the broker's
 */
public record Config(String prefix, Map<String, Long> retentionMs, StageSettings stages, JobTiming timing) {
    public static final Config DEFAULT =
            new Config(Topic.DEFAULT_PREFIX, Map.of(), StageSettings.DEFAULT, JobTiming.DEFAULT);
    public static final String PREFIX_RULE = "may hold only letters, digits, '.', '_' and '-', and at most 200";

    private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9._-]{0,200}");

    public static boolean isPrefix(String text) {
        return PREFIX.matcher(text).matches();
    }
}
