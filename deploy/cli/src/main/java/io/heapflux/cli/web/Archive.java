package io.heapflux.cli.web;

import static java.util.Objects.requireNonNull;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.job.TopicSchemas;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.ConfluentHeader;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RegistryException;
import io.heapflux.schemas.wire.SchemaIds;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Random access to the committed records of the result topics. It does nothing between calls. For one thread at a time. */
final class Archive implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final Duration POLL = Duration.ofMillis(5);

    /** From an offset up to, and without, another. */
    record Stretch(long from, long to) {}

    private final Connection connection;
    private final TopicSchemas schemas;
    private final KafkaConsumer<byte[], byte[]> consumer;

    Archive(Connection connection) {
        this.connection = connection;
        Map<String, Object> config = new HashMap<>(connection.properties());
        config.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        // Only records that are known to exist are asked for, so no fetch need wait.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 0);
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5000);
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        schemas = new TopicSchemas(connection.properties(), connection.prefix());
    }

    <T extends HeapfluxRecord> RecordDecoder<T> decoder(Topic<T> topic) {
        return new RecordDecoder<>(topic.type(), schemas, this::schemaOf);
    }

    private Schema schemaOf(int id) {
        try {
            return Objects.<SchemaIds>requireNonNullElse(connection.registry(), SchemaIds.NONE)
                    .schemaOf(id);
        } catch (RegistryException e) {
            throw new KafkaException(e.getMessage(), e);
        }
    }

    /** An outage of the registry must fail a read as a whole, before a scan has taken any of its records. */
    private void resolveSchemaOf(byte[] value) {
        try {
            if (ConfluentHeader.begins(value)) {
                schemaOf(ConfluentHeader.idIn(value));
            }
        } catch (BadInputException noRecordOfOurs) {
            // Decoding passes over it.
        }
    }

    /** Returns the partition that the key hashes to or, without a key, all. */
    List<TopicPartition> partitions(Topic<?> topic, byte @Nullable [] key) {
        String name = connection.name(topic);
        int count = consumer.partitionsFor(name).size();
        if (count == 0) {
            throw new KafkaException("the topic " + name + " does not exist");
        }
        return (key == null ? IntStream.range(0, count) : IntStream.of(Utils.toPositive(Utils.murmur2(key)) % count))
                .mapToObj(number -> new TopicPartition(name, number))
                .toList();
    }

    Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
        return consumer.endOffsets(partitions);
    }

    /** Returns the first offsets written at or after the time, or else the ends. */
    Map<TopicPartition, Long> offsetsAt(Map<TopicPartition, Long> ends, long writtenMs) {
        Map<TopicPartition, Long> offsets = new HashMap<>(ends);
        offsets.replaceAll((partition, end) -> Math.max(0, writtenMs));
        Map<TopicPartition, OffsetAndTimestamp> found = consumer.offsetsForTimes(offsets);
        ends.forEach((partition, end) -> {
            OffsetAndTimestamp first = found.get(partition);
            offsets.put(partition, first == null ? end : Math.min(end, first.offset()));
        });
        return offsets;
    }

    /** Adds the records that have the key, or all without one, and returns how many were looked at. */
    long read(
            Map<TopicPartition, Stretch> stretches, byte @Nullable [] key, List<ConsumerRecord<byte[], byte[]>> into) {
        Map<TopicPartition, Stretch> unread = new HashMap<>(stretches);
        consumer.assign(stretches.keySet());
        consumer.resume(stretches.keySet());
        stretches.forEach((partition, stretch) -> consumer.seek(partition, stretch.from));
        long seen = 0;
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!unread.isEmpty()) {
            var polled = consumer.poll(POLL);
            for (TopicPartition partition : polled.partitions()) {
                long to = requireNonNull(stretches.get(partition)).to;
                for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
                    seen++;
                    if (record.offset() < to && (key == null || Arrays.equals(key, record.key()))) {
                        resolveSchemaOf(record.value());
                        into.add(record);
                    }
                }
            }
            if (!polled.nextOffsets().isEmpty()) {
                deadline = System.nanoTime() + PATIENCE.toNanos();
            } else if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("no records came for " + PATIENCE.toSeconds() + " s");
            }
            unread.entrySet().removeIf(entry -> pauseIfRead(entry.getKey(), entry.getValue()));
        }
        return seen;
    }

    private boolean pauseIfRead(TopicPartition partition, Stretch stretch) {
        boolean read = consumer.position(partition) >= stretch.to;
        if (read) {
            consumer.pause(List.of(partition));
        }
        return read;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        schemas.close();
    }
}
