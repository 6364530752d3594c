package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param kafka client properties, {@code bootstrap.servers} among them
 * @param untilCaughtUp stop once all input that was there at the start is committed and reported
 * @param staticMemberId a name that this worker keeps across restarts, so that they cause no rebalance
 * @param registry one in which the prefix's topics are registered already, or null for single-object encoding
 */
public record JobSettings(
        Map<String, String> kafka,
        String prefix,
        int lanes,
        boolean untilCaughtUp,
        @Nullable String staticMemberId,
        StageSettings stages,
        JobTiming timing,
        @Nullable SchemaRegistry registry) {

    public JobSettings(
            Map<String, String> kafka,
            String prefix,
            int lanes,
            boolean untilCaughtUp,
            @Nullable String staticMemberId,
            StageSettings stages,
            JobTiming timing) {
        this(kafka, prefix, lanes, untilCaughtUp, staticMemberId, stages, timing, null);
    }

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
