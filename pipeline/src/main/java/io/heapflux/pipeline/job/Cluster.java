package io.heapflux.pipeline.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** What the job asks of the cluster itself. Any thread may call it. */
final class Cluster implements AutoCloseable {
    private final Admin admin;
    private final Map<String, String> topicIds = new ConcurrentHashMap<>();

    Cluster(Map<String, String> kafka) {
        Map<String, Object> config = new HashMap<>();
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, "8000");
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, "8000");
        config.putAll(kafka);
        admin = Admin.create(config);
    }

    List<TopicPartition> partitionsOf(String topic) {
        TopicDescription description = requireNonNull(
                await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
        if (description.topicId() != null && !description.topicId().equals(Uuid.ZERO_UUID)) {
            topicIds.put(topic, description.topicId().toString());
        }
        return description.partitions().stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    /** Returns the topic's id as {@link #partitionsOf} last found it. */
    @Nullable
    String recentIdOf(String topic) {
        return topicIds.get(topic);
    }

    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        partitions.forEach(partition -> request.put(partition, which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        await(admin.listOffsets(request, new ListOffsetsOptions(IsolationLevel.READ_UNCOMMITTED))
                        .all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    Map<TopicPartition, Long> committedOffsets(String group) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> offsets.put(partition, committed == null ? 0 : committed.offset()));
        return offsets;
    }

    /** Returns the partitions that a settled group has given to other workers. */
    Set<TopicPartition> partitionsOfOthers(String group, String workerId) {
        Set<TopicPartition> partitions = new HashSet<>();
        for (ConsumerGroupDescription description :
                await(admin.describeConsumerGroups(List.of(group)).all()).values()) {
            for (MemberDescription member : description.members()) {
                if (description.groupState() == GroupState.STABLE
                        && !member.clientId().startsWith(workerId)) {
                    partitions.addAll(member.assignment().topicPartitions());
                }
            }
        }
        return partitions;
    }

    private static <T> T await(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
