package io.heapflux.pipeline.job;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.WriterSchemas;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The writer schemas on the schemas topic. It connects only once it is asked. Not thread-safe. */
public final class TopicSchemas implements SchemaStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSchemas.class);
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final Map<String, Object> config;
    private final String topic;
    private final SchemaStore.Cache known = new SchemaStore.Cache();
    private @Nullable Consumer<byte[], byte[]> consumer;

    public TopicSchemas(Map<String, String> kafka, String prefix) {
        topic = Topic.SCHEMAS.name(prefix);
        config = new HashMap<>(kafka);
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "10");
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
    }

    /** Returns null only after reading the topic to its end. An outage is a {@link KafkaException}, never an unknown schema. */
    @Override
    public @Nullable Schema findByFingerprint(long fingerprint) {
        if (known.findByFingerprint(fingerprint) == null) {
            readToEnd();
        }
        return known.findByFingerprint(fingerprint);
    }

    private void readToEnd() {
        if (consumer == null) {
            consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        Consumer<byte[], byte[]> reader = consumer;
        if (reader.assignment().isEmpty()) {
            reader.assign(reader.partitionsFor(topic).stream()
                    .map(each -> new TopicPartition(topic, each.partition()))
                    .toList());
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Map<TopicPartition, Long> ends = reader.endOffsets(reader.assignment());
        while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
            if (System.nanoTime() > deadline) {
                throw new TimeoutException("could not read " + topic + " to its end");
            }
            reader.poll(Duration.ofMillis(50)).forEach(this::add);
        }
    }

    /** The fingerprint is worked out, not taken from the key, so that no record can stand in for another schema. */
    private void add(ConsumerRecord<byte[], byte[]> record) {
        try {
            if (record.value() != null) {
                known.addSchema(WriterSchemas.parse(record.value()));
            }
        } catch (BadInputException e) {
            LOG.warn("Offset {} of {} is {}.", record.offset(), topic, e.getMessage());
        }
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
