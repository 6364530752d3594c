package io.heapflux.pipeline.job;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** All that a lane needs from outside. */
interface LaneClients {
    /** Returns a member of the job's group that reads committed records and never commits or resets by itself. */
    Consumer<byte[], ByteBuffer> newInputConsumer();

    /** Returns a consumer without a group that reads committed records. */
    Consumer<byte[], ByteBuffer> newStateConsumer();

    /** Returns a producer with this lane's transactional id, which is the same each time. */
    Producer<byte[], byte[]> newProducer();

    Map<TopicPartition, Long> startOffsets(Collection<TopicPartition> partitions);

    /** Returns the offsets after the last records, those of open transactions included. */
    Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions);

    /** Brings {@link #recentInputId} up to date. */
    void refreshInputId();

    /** Returns the input topic's id as it was a few seconds ago, or null if the broker gives none. */
    @Nullable
    String recentInputId();

    SchemaStore schemas();

    long nanoTime();

    long currentTimeMillis();
}
