package io.heapflux.cli.kafka;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** How a reader waits for the schema registry: it goes on polling, and meets the same record again. */
public final class Rewind {
    private static final Duration BREATH = Duration.ofMillis(100);

    private Rewind() {}

    /** The caller must pass over the rest of what it has polled from the record's partition. */
    public static void to(ConsumerRecord<?, ?> record, Consumer<?, ?> consumer) {
        consumer.seek(new TopicPartition(record.topic(), record.partition()), record.offset());
        LockSupport.parkNanos(BREATH.toNanos());
    }
}
