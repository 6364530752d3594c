package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param kafka client properties, {@code bootstrap.servers} among them
 * @param untilCaughtUp stop once all input that was there at the start is committed and reported
 * @param staticMemberId a name that this worker keeps across restarts, so that they cause no rebalance
 */
public record JobSettings(
        Map<String, String> kafka,
        String prefix,
        int lanes,
        boolean untilCaughtUp,
        @Nullable String staticMemberId,
        StageSettings stages,
        JobTiming timing) {

    public JobSettings(Map<String, String> kafka, String prefix, int lanes, boolean untilCaughtUp) {
        this(kafka, prefix, lanes, untilCaughtUp, null, StageSettings.DEFAULT, JobTiming.DEFAULT);
    }

    String topic(Topic<?> topic) {
        return topic.name(prefix);
    }

    String group(Flow flow) {
        return prefix + flow.groupSuffix();
    }

    /** The properties can hold secrets. */
    @Override
    public String toString() {
        return "JobSettings[" + prefix + "]";
    }
}
