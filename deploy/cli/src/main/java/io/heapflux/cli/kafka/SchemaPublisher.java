package io.heapflux.cli.kafka;

import io.heapflux.cli.io.Streams;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.WriterSchemas;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Stores the schemas that a command writes with, before its first record, so that other versions can read it. */
final class SchemaPublisher {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private SchemaPublisher() {}

    /** A failure is only a warning, since readers of the same version need no stored schema. */
    static void store(Connection connection, @Nullable TopicDescription schemasTopic, List<Topic<?>> written)
            throws InterruptedException {
        if (schemasTopic == null || TopicSetup.isDenied(schemasTopic, AclOperation.WRITE)) {
            warn(connection, schemasTopic == null ? "it is missing or not permitted" : "this user has no right to");
            return;
        }
        Map<String, Object> config = new HashMap<>();
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "gzip");
        config.putAll(connection.properties());
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis());
        // A repeat is harmless here, and a new cluster takes a while to hand out its first producer id.
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
        Producer<byte[], byte[]> producer =
                new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        try {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            for (Topic<?> topic : written) {
                sent.add(producer.send(new ProducerRecord<>(
                        schemasTopic.name(),
                        WriterSchemas.keyOf(topic.schema()),
                        WriterSchemas.valueOf(topic.schema()))));
            }
            for (Future<RecordMetadata> outcome : sent) {
                outcome.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (ExecutionException | KafkaException | TimeoutException e) {
            warn(connection, Secrets.hide(ExceptionUtils.getRootCauseMessage(e), connection.properties()));
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private static void warn(Connection connection, String reason) {
        Streams.tell("warning: cannot store schemas on " + connection.name(Topic.SCHEMAS) + " (" + reason
                + "). Other versions of heapflux can read these records only once this version has stored them.");
    }
}
