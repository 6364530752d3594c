package io.heapflux.pipeline.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.TopicPartition;

/** A consumer group that rebalances as the cooperative protocol does: a partition moves only once it is given up or lost. */
final class SimulatedGroup {
    final String topic;
    final List<SimulatedConsumer> members = new ArrayList<>();
    final Map<TopicPartition, SimulatedConsumer> owners = new HashMap<>();
    final Map<TopicPartition, SimulatedConsumer> wanted = new HashMap<>();
    int generation;

    private final Random random;

    SimulatedGroup(String topic, Random random) {
        this.topic = topic;
        this.random = random;
    }

    void join(SimulatedConsumer member) {
        members.add(member);
        rebalance();
    }

    /** The member is not told. It finds out at its next poll, or when a commit is refused. */
    void expel(SimulatedConsumer member) {
        if (members.remove(member)) {
            owners.values().removeIf(owner -> owner == member);
            rebalance();
        }
    }

    void rebalance() {
        generation++;
        wanted.clear();
        if (!members.isEmpty()) {
            SimulatedLog.partitionsOf(topic)
                    .forEach(partition -> wanted.put(partition, members.get(random.nextInt(members.size()))));
        }
    }
}
