package io.heapflux.pipeline.job;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** The partitions of the job's inputs. State lives in the partition that a key hashes to, so their number must not change. */
record Layout(List<TopicPartition> events, List<TopicPartition> shares) {
    static Layout read(Cluster cluster, JobSettings settings) {
        return new Layout(inputOf(Flow.RUNS, cluster, settings), inputOf(Flow.SERVICES, cluster, settings));
    }

    private static List<TopicPartition> inputOf(Flow flow, Cluster cluster, JobSettings settings) {
        String input = settings.topic(flow.input());
        String state = settings.topic(flow.state());
        List<TopicPartition> partitions = cluster.partitionsOf(input);
        int statePartitions = cluster.partitionsOf(state).size();
        if (statePartitions != partitions.size()) {
            throw refusal(input + " has " + partitions.size() + " partitions and " + state + " has " + statePartitions);
        }
        return partitions;
    }

    List<TopicPartition> input(Flow flow) {
        return flow.equals(Flow.RUNS) ? events : shares;
    }

    void requireUnchanged(Cluster cluster, JobSettings settings) {
        if (!read(cluster, settings).equals(this)) {
            throw refusal("partitions were added to the job's topics");
        }
    }

    private static JobException refusal(String problem) {
        return new JobException(
                problem + ". The counts must be equal and never change, since state lives in the partition that its key"
                        + " hashes to. To change them, reprocess into another prefix",
                null);
    }
}
