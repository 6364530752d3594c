package io.heapflux.cli.group;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.TopicPartition;

/** Gives every partition to one member. The others stand by. */
public final class SoleOwnerAssignor implements ConsumerPartitionAssignor {
    @Override
    public GroupAssignment assign(Cluster cluster, GroupSubscription group) {
        Map<String, Subscription> members = group.groupSubscription();
        String owner = Collections.min(members.keySet());
        Map<String, Assignment> assignments = new HashMap<>();
        members.forEach((member, subscription) -> {
            List<TopicPartition> partitions = subscription.topics().stream()
                    .flatMap(topic -> cluster.partitionsForTopic(topic).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            assignments.put(member, new Assignment(member.equals(owner) ? partitions : List.of()));
        });
        return new GroupAssignment(assignments);
    }

    @Override
    public String name() {
        return "heapflux-sole-owner";
    }
}
