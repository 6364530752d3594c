package io.heapflux.pipeline.job;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** A lane's real clients. The user's properties override the tuning, but not what the guarantee rests on. */
record KafkaLaneClients(JobSettings settings, Flow flow, Cluster cluster, SchemaStore schemas, String laneId)
        implements LaneClients {
    @Override
    public Consumer<byte[], ByteBuffer> newInputConsumer() {
        Map<String, String> membership = new HashMap<>();
        membership.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group(flow));
        membership.put(ConsumerConfig.CLIENT_ID_CONFIG, laneId);
        if (settings.staticMemberId() != null) {
            membership.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, laneId);
        }
        return consumer(
                Map.of(
                        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                        CooperativeStickyAssignor.class.getName(),
                        // How long a dead worker's partitions wait for a new owner.
                        ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                        "10000",
                        ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG,
                        "500",
                        // A larger batch pushes the runs' state out of the processor's cache.
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        "200"),
                membership);
    }

    @Override
    public Consumer<byte[], ByteBuffer> newStateConsumer() {
        return consumer(
                Map.of(),
                Map.of(
                        ConsumerConfig.CLIENT_ID_CONFIG,
                        laneId + "-state",
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                        "earliest"));
    }

    private Consumer<byte[], ByteBuffer> consumer(Map<String, String> tuning, Map<String, String> fixed) {
        Map<String, Object> config = new HashMap<>(tuning);
        // A resumed partition is fetched only once the fetch under way has returned.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100");
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, Integer.toString(4 << 20));
        config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, Integer.toString(16 << 20));
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1");
        config.putAll(settings.kafka());
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        config.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
        config.putAll(fixed);
        // A value stays where Kafka unpacked it.
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteBufferDeserializer());
    }

    @Override
    public Producer<byte[], byte[]> newProducer() {
        Map<String, Object> config = new HashMap<>();
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, "131072");
        // A commit flushes, so waiting for fuller batches delays nothing.
        config.put(ProducerConfig.LINGER_MS_CONFIG, "100");
        config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.toString(8 << 20));
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, "10000");
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, "20");
        // How long a dead worker's open transaction holds up readers and the next owner.
        config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, "10000");
        config.putAll(settings.kafka());
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, laneId);
        config.put(ProducerConfig.CLIENT_ID_CONFIG, laneId);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Map<TopicPartition, Long> startOffsets(Collection<TopicPartition> partitions) {
        return cluster.offsets(partitions, OffsetSpec.earliest());
    }

    @Override
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        return cluster.offsets(partitions, OffsetSpec.latest());
    }

    @Override
    public void refreshInputId() {
        cluster.partitionsOf(settings.topic(flow.input()));
    }

    @Override
    public @Nullable String recentInputId() {
        return cluster.recentIdOf(settings.topic(flow.input()));
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public long currentTimeMillis() {
        return System.currentTimeMillis();
    }
}
