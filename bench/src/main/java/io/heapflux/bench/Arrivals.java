package io.heapflux.bench;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a topic back, to show that a producer delivered the same bytes under each key, once and in order. */
final class Arrivals implements AutoCloseable {
    private final Consumer<byte[], byte[]> consumer;
    private final Map<Long, Long> expected = new HashMap<>();

    Arrivals(Map<String, String> kafka, String topic, List<ProducerRecord<byte[], byte[]>> records) {
        records.forEach(record -> add(expected, record.key(), record.value()));
        Map<String, Object> config = new HashMap<>(kafka);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList());
    }

    /** Throws unless the records have come once more since the last call. */
    void require(String sender) {
        Map<Long, Long> arrived = new HashMap<>();
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            consumer.poll(Duration.ofMillis(100)).forEach(record -> add(arrived, record.key(), record.value()));
        }
        if (!arrived.equals(expected)) {
            throw new IllegalStateException("the topic does not hold what " + sender + " was given");
        }
    }

    private static void add(Map<Long, Long> digestsByKey, byte[] key, byte[] value) {
        digestsByKey.merge(checksum(key), checksum(value), (earlier, next) -> 31 * earlier + next);
    }

    private static long checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    @Override
    public void close() {
        consumer.close();
    }
}
