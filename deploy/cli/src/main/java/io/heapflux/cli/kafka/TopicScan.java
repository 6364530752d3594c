package io.heapflux.cli.kafka;

import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the committed records of some topics as bytes, without a consumer group. */
public final class TopicScan implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    public interface Taker {
        /** Returns false to be given the same record again later, as when it has to wait for the schema registry. */
        boolean take(ConsumerRecord<byte[], byte[]> record) throws IOException;
    }

    private final Connection connection;
    private final List<Topic<?>> topics;
    private final Consumer<byte[], byte[]> consumer;
    /** The last stable offset would hide committed records behind another writer's open transaction. */
    private final Consumer<byte[], byte[]> uncommitted;
    /** The ends of the partitions that are still being read. */
    private final Map<TopicPartition, Long> unfinished = new HashMap<>();

    private long stalledNanos;

    public TopicScan(Connection connection, List<Topic<?>> topics) {
        this.connection = connection;
        this.topics = topics;
        consumer = newConsumer("read_committed");
        uncommitted = newConsumer("read_uncommitted");
    }

    private Consumer<byte[], byte[]> newConsumer(String isolation) {
        Map<String, Object> config = new HashMap<>();
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        config.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 5_000);
        config.putAll(connection.properties());
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    private List<TopicPartition> partitions() {
        return topics.stream()
                .flatMap(topic -> consumer.partitionsFor(connection.name(topic)).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
    }

    /** Returns the offsets of the oldest records that retention has left. */
    public Map<TopicPartition, Long> beginnings() {
        return consumer.beginningOffsets(partitions());
    }

    /** Returns the offsets that follow all that is written now. */
    public Map<TopicPartition, Long> ends() {
        return uncommitted.endOffsets(partitions());
    }

    /** Returns the offsets that follow all that can be read now. */
    Map<TopicPartition, Long> stableEnds() {
        return consumer.endOffsets(partitions());
    }

    /** Turns to the records from the first offsets up to, but without, the second. A missing first is the beginning. */
    public void open(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
        consumer.assign(to.keySet());
        consumer.resume(to.keySet());
        for (TopicPartition partition : to.keySet()) {
            Long start = from.get(partition);
            if (start == null) {
                consumer.seekToBeginning(List.of(partition));
            } else {
                consumer.seek(partition, start);
            }
        }
        unfinished.clear();
        unfinished.putAll(to);
        dropFinished();
    }

    public boolean isAtEnd() {
        return unfinished.isEmpty();
    }

    /** Hands over the next records, or none after a short wait. */
    public void poll(Taker taker) throws IOException {
        long pollNanos = System.nanoTime();
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
        // Only time spent polling counts: the caller may block on its output for as long as it likes.
        stalledNanos = polled.nextOffsets().isEmpty() ? stalledNanos + System.nanoTime() - pollNanos : 0;
        for (TopicPartition partition : polled.partitions()) {
            long end = unfinished.getOrDefault(partition, 0L);
            for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
                if (record.offset() < end && !taker.take(record)) {
                    Rewind.to(record, consumer);
                    break;
                }
            }
        }
        dropFinished();
    }

    /** For a reader that must come to an end. */
    public void requireProgress() throws IOException {
        if (stalledNanos > PATIENCE.toNanos()) {
            throw new IOException("nothing came from " + connection.bootstrap() + " for " + PATIENCE.toSeconds()
                    + " s before the end of the topic. The broker is down, or a transaction is still open");
        }
    }

    private void dropFinished() {
        unfinished.entrySet().removeIf(end -> {
            boolean finished = end.getValue() != Long.MAX_VALUE && consumer.position(end.getKey()) >= end.getValue();
            if (finished) {
                consumer.pause(List.of(end.getKey()));
            }
            return finished;
        });
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        uncommitted.close(CloseOptions.timeout(Duration.ZERO));
    }
}
