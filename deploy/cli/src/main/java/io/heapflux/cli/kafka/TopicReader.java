package io.heapflux.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.heapflux.cli.io.Streams;
import io.heapflux.pipeline.job.TopicSchemas;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.ConfluentHeader;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RegistryException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads and decodes the committed records of some topics, without a consumer group. */
public final class TopicReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MAX_REPORTED_SKIPS = 5;

    private final Connection connection;
    private final TopicSchemas schemas;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<String, RecordDecoder<?>> decoders = new HashMap<>();
    private final boolean untilEnd;
    /** The partitions that are not read to their end yet, if there is an end. */
    private final Map<TopicPartition, Long> endOffsets = new HashMap<>();

    private long stalledNanos;
    private long skipped;

    public TopicReader(Connection connection, List<Topic<?>> topics, boolean fromBeginning, boolean untilEnd) {
        this.connection = connection;
        this.untilEnd = untilEnd;
        schemas = new TopicSchemas(connection.properties(), connection.prefix());
        consumer = newConsumer("read_committed");
        List<TopicPartition> partitions = new ArrayList<>();
        for (Topic<?> topic : topics) {
            decoders.put(
                    connection.name(topic),
                    topic.equals(Topic.SCHEMAS)
                            ? topic.decoder()
                            : new RecordDecoder<>(topic.type(), schemas, connection.registry()));
            for (PartitionInfo partition : consumer.partitionsFor(connection.name(topic))) {
                partitions.add(new TopicPartition(partition.topic(), partition.partition()));
            }
        }
        consumer.assign(partitions);
        if (!fromBeginning) {
            consumer.seekToEnd(partitions);
        }
        partitions.forEach(consumer::position);
        if (untilEnd) {
            // The last stable offset would hide committed records behind another writer's open transaction.
            try (Consumer<byte[], byte[]> uncommitted = newConsumer("read_uncommitted")) {
                endOffsets.putAll(uncommitted.endOffsets(partitions));
            }
            dropFinished();
        }
    }

    private Consumer<byte[], byte[]> newConsumer(String isolation) {
        Map<String, Object> config = new HashMap<>();
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        config.putAll(connection.properties());
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    public boolean isAtEnd() {
        return untilEnd && endOffsets.isEmpty();
    }

    /** Returns the next records, or none after a short wait. One that cannot be decoded is reported and left out. */
    public List<HeapfluxRecord> poll() throws IOException {
        long pollNanos = System.nanoTime();
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
        List<HeapfluxRecord> records = new ArrayList<>(polled.count());
        for (TopicPartition partition : polled.partitions()) {
            RecordDecoder<?> decoder = requireNonNull(decoders.get(partition.topic()));
            long end = endOffsets.getOrDefault(partition, Long.MAX_VALUE);
            for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
                if (record.offset() < end && !decodeInto(records, decoder, record)) {
                    Rewind.to(record, consumer);
                    break;
                }
            }
        }
        if (untilEnd) {
            requireProgress(!polled.nextOffsets().isEmpty(), pollNanos);
            dropFinished();
        }
        return records;
    }

    /** Returns false if the record has to wait for the schema registry. */
    private boolean decodeInto(
            List<HeapfluxRecord> records, RecordDecoder<?> decoder, ConsumerRecord<byte[], byte[]> record)
            throws IOException {
        try {
            HeapfluxRecord value = decoder.decode(record.value());
            // The job does not count such an event, so neither may a replay of what is recorded here.
            if (value instanceof Event event
                    && !Arrays.equals(record.key(), event.getRun().getBytes(UTF_8))) {
                throw new BadInputException("the record's key is not its run id");
            }
            records.add(value);
        } catch (RegistryException e) {
            if (!e.isOutage()) {
                throw new IOException(e.getMessage(), e);
            }
            return false;
        } catch (BadInputException e) {
            String place = "offset " + record.offset() + " of " + record.topic() + "-" + record.partition();
            if (connection.registry() == null && ConfluentHeader.mayFrameRecord(record.key(), record.value())) {
                throw new IOException(place + " is " + e.getMessage(), e);
            }
            if (++skipped <= MAX_REPORTED_SKIPS) {
                Streams.tell("left out " + place + ": " + e.getMessage());
            }
        }
        return true;
    }

    /** Only time spent polling counts: the caller may block on its output for as long as it likes. */
    private void requireProgress(boolean progressed, long pollNanos) throws IOException {
        stalledNanos = progressed ? 0 : stalledNanos + System.nanoTime() - pollNanos;
        if (stalledNanos > PATIENCE.toNanos()) {
            throw new IOException("nothing came from " + connection.bootstrap() + " for " + PATIENCE.toSeconds()
                    + " s before the end of the topic. The broker is down, or a transaction is still open");
        }
    }

    private void dropFinished() {
        endOffsets.entrySet().removeIf(end -> {
            boolean finished = consumer.position(end.getKey()) >= end.getValue();
            if (finished) {
                consumer.pause(List.of(end.getKey()));
            }
            return finished;
        });
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        schemas.close();
        if (skipped > MAX_REPORTED_SKIPS) {
            Streams.tell("left out " + skipped + " records in all that could not be decoded.");
        }
    }
}
