package io.heapflux.cli.kafka;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.RecordEncoder;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** A cluster, a prefix of topics on it, and their registry if any. Its exceptions' messages are written for the user. */
public record Connection(
        Map<String, String> properties,
        String prefix,
        @Nullable SchemaRegistry registry) {
    public static final int DEFAULT_PARTITIONS = 6;

    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    public Connection(Map<String, String> properties, String prefix) {
        this(properties, prefix, null);
    }

    /** Reaches a cluster that needs no login, and makes it ready for the job. */
    public static Connection open(String bootstrap, String prefix, int partitions)
            throws IOException, InterruptedException {
        Connection connection = new Connection(Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap), prefix);
        connection.prepare(TopicUse.JOB, new TopicLayout(partitions, Map.of()));
        return connection;
    }

    /** Returns once the topics exist and may be used, and the schemas of those to be written are stored. */
    public void prepare(TopicUse use, TopicLayout layout) throws IOException, InterruptedException {
        ask(admin -> {
            Map<Topic<?>, TopicDescription> topics = new TopicSetup(admin, this, use).run(layout);
            if (use.equals(TopicUse.JOB)) {
                TopicAudit.run(admin, this, layout, topics);
            }
            if (!use.written().isEmpty()) {
                SchemaPublisher.store(this, topics.get(Topic.SCHEMAS), use.written());
            }
            return topics;
        });
        if (registry != null) {
            Registration.run(registry, prefix, use);
        }
    }

    /** Returns a new encoder in the framing that this connection writes. Call it once that is prepared for events. */
    public RecordEncoder eventEncoder() {
        return registry == null ? new RecordEncoder() : registry.register(prefix, List.of(Topic.EVENTS));
    }

    /** Returns Kafka's id of a topic, which a new topic of the same name does not share. */
    public String idOf(Topic<?> topic) throws IOException, InterruptedException {
        return ask(admin -> requireNonNull(admin.describeTopics(List.of(name(topic)))
                        .allTopicNames()
                        .get()
                        .get(name(topic)))
                .topicId()
                .toString());
    }

    /** Returns whether anything was ever written to the topic, even if it has expired since. */
    public boolean wasWritten(Topic<?> topic) throws IOException, InterruptedException {
        return ask(admin -> {
            Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
            try {
                admin.describeTopics(List.of(name(topic))).allTopicNames().get().values().stream()
                        .flatMap(description -> description.partitions().stream())
                        .forEach(part ->
                                ends.put(new TopicPartition(name(topic), part.partition()), OffsetSpec.latest()));
            } catch (ExecutionException e) {
                if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                    return false;
                }
                throw e;
            }
            return admin.listOffsets(ends).all().get().values().stream().anyMatch(end -> end.offset() > 0);
        });
    }

    /** Returns the offsets that a group has committed. */
    public Map<TopicPartition, Long> offsetsOf(String group) throws IOException, InterruptedException {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        ask(admin -> admin.listConsumerGroupOffsets(group)
                        .partitionsToOffsetAndMetadata()
                        .get())
                .forEach((partition, committed) -> {
                    if (committed != null) {
                        offsets.put(partition, committed.offset());
                    }
                });
        return offsets;
    }

    /** Commits offsets for a group that has no members. */
    public void saveOffsets(String group, Map<TopicPartition, Long> offsets) throws IOException, InterruptedException {
        Map<TopicPartition, OffsetAndMetadata> committed = new HashMap<>();
        offsets.forEach((partition, offset) -> committed.put(partition, new OffsetAndMetadata(offset)));
        ask(admin -> admin.alterConsumerGroupOffsets(group, committed).all().get());
    }

    private interface Question<T> {
        T askOf(Admin admin) throws IOException, ExecutionException, InterruptedException;
    }

    private <T> T ask(Question<T> question) throws IOException, InterruptedException {
        Map<String, Object> config = new HashMap<>(properties);
        // However patient the user's clients are, a wrong address or protocol should be reported soon.
        config.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        config.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        try (Admin admin = Admin.create(config)) {
            return question.askOf(admin);
        } catch (ExecutionException | KafkaException e) {
            throw ConnectionFailure.explain(this, e, TIMEOUT);
        }
    }

    public String name(Topic<?> topic) {
        return topic.name(prefix);
    }

    String bootstrap() {
        return properties.getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "");
    }

    /** Leaves out the properties, which hold secrets. */
    @Override
    public String toString() {
        return prefix + "* at " + bootstrap();
    }
}
