package io.heapflux.pipeline.job;

import org.jspecify.annotations.Nullable;

/**
 * How a worker stands.
 *
 * @param healthy no lane is stuck or dead
 * @param ready Kafka answers, and every lane has joined its group and restored its partitions
 * @param lag unread offsets of its partitions of the events topic, or null while that is not known of all
 * @param runs the runs whose whole state it holds
 */
public record JobStatus(
        boolean healthy, boolean ready, @Nullable Long lag, int partitions, long runs) {
    JobStatus and(JobStatus other) {
        return new JobStatus(
                healthy && other.healthy,
                ready && other.ready,
                lag == null || other.lag == null ? null : lag + other.lag,
                partitions + other.partitions,
                runs + other.runs);
    }
}
