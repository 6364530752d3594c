package io.heapflux.cli.kafka;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.WriterSchemas;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Creates the topics that are missing, and stores the schemas that their records are written with. */
final class TopicSetup {
    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    private TopicSetup() {}

    static void createMissing(Connection connection, int partitions) throws IOException, InterruptedException {
        Map<String, Object> config = new HashMap<>();
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        config.putAll(connection.properties());
        try (Admin admin = Admin.create(config)) {
            Set<String> existing = admin.listTopics().names().get();
            String events = connection.name(Topic.EVENTS);
            int count = existing.contains(events) ? partitionsOf(admin, events) : partitions;
            List<NewTopic> missing = Topic.ALL.stream()
                    .filter(topic -> !existing.contains(connection.name(topic)))
                    .map(topic -> newTopic(connection, topic, count))
                    .toList();
            if (!missing.isEmpty()) {
                create(admin, missing);
                storeSchemas(connection);
            }
        } catch (ExecutionException | KafkaException e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            String reason = cause instanceof TimeoutException
                    ? "no broker answered within " + TIMEOUT.toSeconds() + " s"
                    : cause.getMessage();
            throw new IOException("cannot reach Kafka at " + connection.bootstrap() + ": " + reason, e);
        }
    }

    private static int partitionsOf(Admin admin, String topic) throws ExecutionException, InterruptedException {
        return admin.describeTopics(List.of(topic)).allTopicNames().get().values().stream()
                .mapToInt(description -> description.partitions().size())
                .sum();
    }

    private static NewTopic newTopic(Connection connection, Topic<?> topic, int partitions) {
        Map<String, String> config = new HashMap<>();
        config.put(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                topic.compacted() ? TopicConfig.CLEANUP_POLICY_COMPACT : TopicConfig.CLEANUP_POLICY_DELETE);
        if (topic.compacted()) {
            // Only closed segments are compacted, and a restore reads all that is not.
            config.put(TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(32 << 20));
            config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(8 << 20));
        }
        boolean sparse = topic.equals(Topic.SCHEMAS) || topic.equals(Topic.DEAD_LETTERS);
        return new NewTopic(connection.name(topic), Optional.of(sparse ? 1 : partitions), Optional.empty())
                .configs(config);
    }

    private static void create(Admin admin, List<NewTopic> topics) throws ExecutionException, InterruptedException {
        for (Future<Void> created : admin.createTopics(topics).values().values()) {
            try {
                created.get();
            } catch (ExecutionException e) {
                // Another command may have started at the same moment.
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private static void storeSchemas(Connection connection) throws ExecutionException, InterruptedException {
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        try (Producer<byte[], byte[]> producer = new KafkaProducer<>(
                new HashMap<>(connection.properties()), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (Topic<?> topic : Topic.ALL) {
                Schema schema = SpecificData.getForClass(topic.type()).getSchema(topic.type());
                sent.add(producer.send(new ProducerRecord<>(
                        connection.name(Topic.SCHEMAS), WriterSchemas.keyOf(schema), WriterSchemas.valueOf(schema))));
            }
        }
        for (Future<RecordMetadata> outcome : sent) {
            outcome.get();
        }
    }
}
