package io.heapflux.pipeline.job;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import java.util.function.Supplier;
import org.apache.avro.message.SchemaStore;

/** One half of the job. Each has a consumer group of its own, so that the heavy half is spread evenly. */
record Flow(Topic<?> input, Topic<Checkpoint> state, String groupSuffix, WorkFactory works) {
    /** From events to windows, summaries, alerts and shares. */
    static final Flow RUNS = new Flow(Topic.EVENTS, Topic.STATE, "job", RunWork::forLane);

    /** From shares, which are keyed by service, to service windows. */
    static final Flow SERVICES =
            new Flow(Topic.SERVICE_SHARES, Topic.SERVICE_STATE, "job-services", ServiceWork::forLane);

    interface WorkFactory {
        /** Returns the maker of one lane's works, which may share what only that lane's thread uses. */
        Supplier<PartitionWork> forLane(JobSettings settings, SchemaStore schemas, JobCounters counters);
    }
}
