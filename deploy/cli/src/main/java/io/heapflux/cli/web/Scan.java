package io.heapflux.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.heapflux.cli.web.Archive.Stretch;
import io.heapflux.pipeline.web.Sink;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic outwards from a moment, in both directions, until its sink has enough. It goes a step at a time, so a
 * request can show what there is and leave the rest to the next. The moment decides only how soon it is done.
 */
final class Scan<T extends HeapfluxRecord, S extends Sink<T>> {
    private static final long STEP_OFFSETS = 12_000;
    /** What a step costs besides its records. Compaction leaves long stretches without any. */
    private static final long STEP_COST = 500;

    /**
     * What to read. The times are those at which records were written.
     *
     * @param key null for all
     * @param budget how many records of the past to look at
     */
    record Plan(@Nullable String key, long notBeforeMs, long aroundMs, long budget) {
        static final long NOW = Long.MAX_VALUE;
    }

    final S sink;

    private final Topic<T> topic;
    private final Plan plan;
    private final byte @Nullable [] key;
    private Map<TopicPartition, Long> floors = Map.of();
    private Map<TopicPartition, Long> lows = Map.of();
    private Map<TopicPartition, Long> highs = Map.of();
    private long spent;
    private boolean complete;
    private boolean outdated;

    Scan(Topic<T> topic, Plan plan, S sink) {
        this.topic = topic;
        this.plan = plan;
        this.sink = sink;
        key = plan.key == null ? null : plan.key.getBytes(UTF_8);
    }

    /** Takes one step at least, and more until the deadline. */
    void advance(Archive archive, long deadlineNanos) {
        Map<TopicPartition, Long> ends =
                archive.ends(highs.isEmpty() ? archive.partitions(topic, key) : highs.keySet());
        outdated =
                highs.entrySet().stream().anyMatch(high -> high.getValue() > requireNonNull(ends.get(high.getKey())));
        if (highs.isEmpty()) {
            floors = archive.offsetsAt(ends, plan.notBeforeMs);
            lows = new HashMap<>(plan.aroundMs == Plan.NOW ? ends : archive.offsetsAt(ends, plan.aroundMs));
            highs = new HashMap<>(lows);
        }
        RecordDecoder<T> decoder = archive.decoder(topic);
        do {
            read(archive, decoder, later(ends), true);
            read(archive, decoder, earlier(), false);
            complete = later(ends).isEmpty() && earlier().isEmpty();
        } while (!complete && System.nanoTime() - deadlineNanos < 0);
    }

    boolean isLoading() {
        return !complete;
    }

    /** Returns whether the topic now ends before what was read of it: it has been made anew. */
    boolean isOutdated() {
        return outdated;
    }

    /** Returns the topic's suffix if older records were wanted, and not read. */
    Optional<String> cutShort() {
        return Optional.of(topic.suffix())
                .filter(unused -> spent >= plan.budget && sink.wantsEarlier() && !lows.equals(floors));
    }

    private Map<TopicPartition, Stretch> later(Map<TopicPartition, Long> ends) {
        return sink.wantsLater() ? stretches(highs, ends, 1) : Map.of();
    }

    private Map<TopicPartition, Stretch> earlier() {
        return sink.wantsEarlier() && spent < plan.budget ? stretches(lows, floors, -1) : Map.of();
    }

    private static Map<TopicPartition, Stretch> stretches(
            Map<TopicPartition, Long> edges, Map<TopicPartition, Long> limits, int direction) {
        Map<TopicPartition, Stretch> stretches = new HashMap<>();
        edges.forEach((partition, edge) -> {
            long length = Math.min(
                    STEP_OFFSETS / edges.size() + 1, (requireNonNull(limits.get(partition)) - edge) * direction);
            if (length > 0) {
                stretches.put(
                        partition, direction > 0 ? new Stretch(edge, edge + length) : new Stretch(edge - length, edge));
            }
        });
        return stretches;
    }

    /** The edges move only after the records are taken, so a failure loses none. */
    private void read(
            Archive archive, RecordDecoder<T> decoder, Map<TopicPartition, Stretch> stretches, boolean forwards) {
        if (stretches.isEmpty()) {
            return;
        }
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        long seen = archive.read(stretches, key, records);
        records.sort(Comparator.comparingLong(ConsumerRecord::timestamp));
        // Of a compacted topic only a key's last record counts, and the others then need no decoding.
        if (topic.compacted()) {
            Collections.reverse(records);
        }
        records.forEach(record -> offer(decoder, record));
        if (forwards) {
            stretches.forEach((partition, stretch) -> highs.put(partition, stretch.to()));
        } else {
            stretches.forEach((partition, stretch) -> lows.put(partition, stretch.from()));
            spent += seen + STEP_COST;
        }
    }

    private void offer(RecordDecoder<T> decoder, ConsumerRecord<byte[], byte[]> record) {
        if (record.key() != null && sink.wants(new String(record.key(), UTF_8), record.offset())) {
            try {
                sink.add(decoder.decode(record.value()), record.offset(), record.timestamp());
            } catch (BadInputException notTheJobs) {
                // Someone else wrote to the topic. `heapflux tail` names such records.
            }
        }
    }
}
