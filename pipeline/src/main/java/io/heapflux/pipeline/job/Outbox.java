package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordEncoder;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A lane's transactional producer. Every record is sent on behalf of an input partition, whose offset then goes into
 * the same transaction: the group coordinator refuses that from a lane that has lost the partition.
 *
 * <p>It never aborts. After any failure it is closed, and its successor's start settles what was left open.
 */
final class Outbox implements AutoCloseable {
    private final Producer<byte[], byte[]> producer;
    private final RecordEncoder encoder;
    private final IdentityHashMap<Topic<?>, String> topicNames = new IdentityHashMap<>();
    private final Set<OwnedPartition> touched = new LinkedHashSet<>();

    Outbox(Producer<byte[], byte[]> producer, JobSettings settings) {
        this.producer = producer;
        SchemaRegistry registry = settings.registry();
        encoder = registry == null ? new RecordEncoder() : registry.register(settings.prefix(), Topic.ALL);
        Topic.ALL.forEach(topic -> topicNames.put(topic, settings.topic(topic)));
        try {
            producer.initTransactions();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    boolean isEmpty() {
        return touched.isEmpty();
    }

    boolean holds(OwnedPartition source) {
        return touched.contains(source);
    }

    /** Puts the partition's offset into the next commit. */
    void touch(OwnedPartition source) {
        if (touched.isEmpty()) {
            producer.beginTransaction();
        }
        touched.add(source);
    }

    /** Sends to the partition that the key hashes to. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    <T extends HeapfluxRecord> void send(OwnedPartition source, Topic<T> topic, byte @Nullable [] key, T value) {
        send(source, topic, null, key, value);
    }

    <T extends HeapfluxRecord> void send(OwnedPartition source, Topic<T> topic, String key, T value) {
        send(source, topic, key.getBytes(UTF_8), value);
    }

    /** Sends to the partition with the source's number. Null deletes the key. */
    <T extends HeapfluxRecord> Future<RecordMetadata> sendBeside(
            OwnedPartition source, Topic<T> topic, String key, @Nullable T value) {
        return send(source, topic, source.input.partition(), key.getBytes(UTF_8), value);
    }

    /** Appends idle markers to the source itself, and returns where the last one goes. */
    @Nullable
    Future<RecordMetadata> sendMarkers(OwnedPartition source, List<Event> markers) {
        Future<RecordMetadata> last = null;
        for (Event marker : markers) {
            last = sendBeside(source, Topic.EVENTS, marker.getRun(), marker);
        }
        return last;
    }

    private Future<RecordMetadata> send(
            OwnedPartition source,
            Topic<?> topic,
            @Nullable Integer partition,
            byte @Nullable [] key,
            @Nullable HeapfluxRecord value) {
        touch(source);
        return producer.send(new ProducerRecord<>(
                topicNames.get(topic), partition, key, value == null ? null : encoder.encode(value)));
    }

    /** Call it only when it is not empty. */
    void commit(ConsumerGroupMetadata membership) {
        List.copyOf(touched).forEach(source -> source.work.beforeCommit(source, this));
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        touched.forEach(source ->
                offsets.put(source.input, new OffsetAndMetadata(source.nextOffset, source.terms.inputTopicId())));
        producer.sendOffsetsToTransaction(offsets, membership);
        producer.commitTransaction();
        touched.forEach(source -> source.committedOffset = source.nextOffset);
        touched.clear();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
