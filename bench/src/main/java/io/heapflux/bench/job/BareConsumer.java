package io.heapflux.bench.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The limit for any job: a consumer a core that fetches committed records and does nothing with them. */
final class BareConsumer {
    private BareConsumer() {}

    /** Returns how many records the topic holds. */
    static long drain(Map<String, String> kafka, String topic, int partitions, int threads) {
        return IntStream.range(0, threads)
                .parallel()
                .mapToLong(thread -> drain(
                        kafka,
                        IntStream.range(0, partitions)
                                .filter(partition -> partition % threads == thread)
                                .mapToObj(partition -> new TopicPartition(topic, partition))
                                .toList()))
                .sum();
    }

    private static long drain(Map<String, String> kafka, List<TopicPartition> partitions) {
        Map<String, Object> config = new HashMap<>(kafka);
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2000);
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        try {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            long records = 0;
            while (!ends.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
                records += consumer.poll(Duration.ofMillis(100)).count();
            }
            return records;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
