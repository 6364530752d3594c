package io.heapflux.cli.group;

import static java.util.Objects.requireNonNull;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.job.TopicSchemas;
import io.heapflux.schemas.wire.RecordDecoder;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** One consumer in a group. After any failure it is closed, and its successor starts from the bookmarks. */
final class Member implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration LEAVE_DEADLINE = Duration.ofSeconds(1);
    private static final long COMMIT_NANOS = 1_000_000_000L;

    private final Group group;
    private final TopicSchemas schemas;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<String, RecordDecoder<?>> decoders = new HashMap<>();
    private final Map<String, Duration> lookBack = new HashMap<>();
    private @Nullable Tenure tenure;
    private @Nullable Map<TopicPartition, Long> endsAtStop;
    private boolean joined;
    private long commitNanos = System.nanoTime();

    Member(Connection connection, Group group) {
        this.group = group;
        schemas = new TopicSchemas(connection.properties(), connection.prefix());
        group.lookBack().forEach((topic, span) -> {
            decoders.put(connection.name(topic), new RecordDecoder<>(topic.type(), schemas, connection.registry()));
            lookBack.put(connection.name(topic), span);
        });
        Map<String, Object> config = new HashMap<>();
        config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1000);
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
        // Fetching every commit of the job on its own would cost more than its records do.
        config.put(ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 64 << 10);
        config.putAll(connection.properties());
        config.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, connection.prefix() + "job-" + group.purpose());
        config.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, List.of(group.assignor()));
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    void join() {
        consumer.subscribe(decoders.keySet(), this);
    }

    /** Reads for a moment, and returns whether the group has confirmed this member's work. */
    boolean step() {
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
        if (tenure == null) {
            return false;
        }
        tenure.read(polled);
        // Also with nothing new: time moves a share on, and a worker that is cut off must find that out.
        return System.nanoTime() - commitNanos >= COMMIT_NANOS && commit();
    }

    /** Reads for a moment, and returns whether all is done that there was to do at the first call. */
    boolean finish() {
        step();
        Tenure held = tenure;
        if (held == null) {
            return joined;
        }
        if (endsAtStop == null) {
            endsAtStop = consumer.endOffsets(consumer.assignment());
        }
        held.share().hurry();
        // The second commit notes what was done since the first.
        return held.hasRead(endsAtStop) && commit() && held.share().isSettled() && commit();
    }

    private boolean commit() {
        commitNanos = System.nanoTime();
        try {
            requireNonNull(tenure).commit();
            return true;
        } catch (RebalanceInProgressException nextOwnerRedoesIt) {
            return false;
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        joined = true;
        if (!partitions.isEmpty()) {
            Share share = group.shares().get();
            tenure = new Tenure(consumer, decoders, bookmarksOf(Set.copyOf(partitions), share), share);
        }
    }

    private Map<TopicPartition, Bookmark> bookmarksOf(Set<TopicPartition> partitions, Share share) {
        Map<TopicPartition, Bookmark> bookmarks = new HashMap<>();
        Map<TopicPartition, Long> sinceMs = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(partitions);
        for (TopicPartition partition : partitions) {
            OffsetAndMetadata left = committed.get(partition);
            if (left == null) {
                Duration span = requireNonNull(lookBack.get(partition.topic()));
                sinceMs.put(partition, System.currentTimeMillis() - span.toMillis());
            } else {
                bookmarks.put(partition, Bookmark.read(left));
            }
        }
        if (bookmarks.isEmpty()) {
            share.isFirstOwner();
        }
        // The ends come first, so that a record written between the two questions is not passed over.
        Map<TopicPartition, Long> ends = consumer.endOffsets(Set.copyOf(sinceMs.keySet()));
        Map<TopicPartition, OffsetAndTimestamp> firsts = consumer.offsetsForTimes(sinceMs);
        ends.forEach((partition, end) -> {
            OffsetAndTimestamp first = firsts.get(partition);
            bookmarks.put(partition, Bookmark.of(first == null ? end : first.offset(), List.of(), List.of()));
        });
        return bookmarks;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            if (tenure != null) {
                commit();
            }
        } finally {
            onPartitionsLost(partitions);
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (tenure != null) {
            tenure.share().end();
        }
        tenure = null;
        joined = false;
    }

    @Override
    public void close() {
        onPartitionsLost(List.of());
        try (schemas) {
            consumer.close(CloseOptions.timeout(LEAVE_DEADLINE));
        }
    }
}
