package io.heapflux.cli.kafka;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import io.heapflux.schemas.Topic;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * How new topics are made.
 *
 * @param retentionMs by topic suffix
 */
public record TopicLayout(int partitions, Map<String, Long> retentionMs) {
    static final int FULL_REPLICATION = 3;

    private static final List<Topic<?>> SERVICE_PAIR = List.of(Topic.SERVICE_SHARES, Topic.SERVICE_STATE);

    /** @param existing the partition counts of the topics that exist, which new ones follow */
    NewTopic newTopic(String prefix, Topic<?> topic, Map<Topic<?>, Integer> existing, int brokers) {
        int replicas = Math.min(FULL_REPLICATION, brokers);
        Map<String, String> config = new TreeMap<>();
        Long retention = retentionMs.get(topic.suffix());
        String compaction = retention == null ? "compact" : "compact,delete";
        config.put(CLEANUP_POLICY_CONFIG, topic.compacted() ? compaction : "delete");
        config.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        if (retention != null) {
            config.put(RETENTION_MS_CONFIG, retention.toString());
        }
        if (replicas == FULL_REPLICATION) {
            config.put(MIN_IN_SYNC_REPLICAS_CONFIG, "2");
        }
        if (topic.compacted()) {
            // Only closed segments are compacted, and a restore reads all that is not. Confluent Cloud takes no less.
            config.put(SEGMENT_BYTES_CONFIG, Integer.toString(50 << 20));
            config.put(MAX_MESSAGE_BYTES_CONFIG, Integer.toString(8 << 20));
        }
        return new NewTopic(topic.name(prefix), partitionsOf(topic, existing), (short) replicas).configs(config);
    }

    private int partitionsOf(Topic<?> topic, Map<Topic<?>, Integer> existing) {
        if (topic.equals(Topic.SCHEMAS) || topic.equals(Topic.DEAD_LETTERS)) {
            return 1;
        }
        Stream<Topic<?>> partners = SERVICE_PAIR.contains(topic) ? SERVICE_PAIR.stream() : Stream.empty();
        return Stream.concat(partners, Stream.of(Topic.EVENTS, Topic.STATE))
                .map(existing::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(partitions);
    }

    /** Returns the topic as the options of {@code kafka-topics.sh --create}. */
    static String asOptions(NewTopic topic) {
        return "--topic " + topic.name() + " --partitions " + topic.numPartitions() + " --replication-factor "
                + topic.replicationFactor()
                + topic.configs().entrySet().stream()
                        .map(setting -> " --config " + setting.getKey() + "=" + setting.getValue())
                        .collect(Collectors.joining());
    }
}
