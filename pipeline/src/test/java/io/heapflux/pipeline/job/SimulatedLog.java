package io.heapflux.pipeline.job;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** The topics of a simulated cluster, with Kafka's rules for transactions, markers and the last stable offset. */
final class SimulatedLog {
    enum Outcome {
        OPEN,
        COMMITTED,
        ABORTED
    }

    static final class Transaction {
        final Set<TopicPartition> partitions = new LinkedHashSet<>();
        final Map<TopicPartition, Long> offsets = new HashMap<>();
        final long startMs;
        Outcome outcome = Outcome.OPEN;

        Transaction(long startMs) {
            this.startMs = startMs;
        }
    }

    /** A marker has no record. */
    private record Entry(ConsumerRecord<byte[], byte[]> record, Transaction transaction) {
        boolean is(Outcome outcome) {
            return (transaction == null ? Outcome.COMMITTED : transaction.outcome) == outcome;
        }
    }

    static final int PARTITIONS = 3;

    final Map<TopicPartition, Long> committedOffsets = new HashMap<>();
    final List<Transaction> open = new ArrayList<>();
    private final Map<TopicPartition, List<Entry>> logs = new HashMap<>();
    long nowMs = 1_800_000_000_000L;

    RecordMetadata append(ProducerRecord<byte[], byte[]> record, Transaction transaction) {
        int number = record.partition() != null
                ? record.partition()
                : Math.floorMod(Arrays.hashCode(record.key()), PARTITIONS);
        TopicPartition partition = new TopicPartition(record.topic(), number);
        long offset = end(partition);
        log(partition)
                .add(new Entry(
                        new ConsumerRecord<>(
                                record.topic(),
                                number,
                                offset,
                                nowMs,
                                TimestampType.CREATE_TIME,
                                0,
                                0,
                                record.key(),
                                record.value(),
                                new RecordHeaders(),
                                Optional.empty()),
                        transaction));
        if (transaction != null) {
            transaction.partitions.add(partition);
        }
        return new RecordMetadata(partition, offset, 0, nowMs, 0, 0);
    }

    Transaction begin() {
        open.add(new Transaction(nowMs));
        return open.get(open.size() - 1);
    }

    void finish(Transaction transaction, Outcome outcome) {
        transaction.outcome = outcome;
        open.remove(transaction);
        transaction.partitions.forEach(partition -> log(partition).add(new Entry(null, null)));
        if (outcome == Outcome.COMMITTED) {
            committedOffsets.putAll(transaction.offsets);
        }
    }

    long end(TopicPartition partition) {
        return log(partition).size();
    }

    /** Reads as with read_committed, and returns the offset to go on from. */
    long read(TopicPartition partition, long from, int max, List<ConsumerRecord<byte[], byte[]>> into) {
        List<Entry> log = log(partition);
        int offset = (int) from;
        for (; offset < log.size() && into.size() < max && !log.get(offset).is(Outcome.OPEN); offset++) {
            if (log.get(offset).record != null && log.get(offset).is(Outcome.COMMITTED)) {
                into.add(log.get(offset).record);
            }
        }
        return offset;
    }

    <T extends HeapfluxRecord> List<T> committed(Topic<T> topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        partitionsOf(topic.name()).forEach(partition -> read(partition, 0, Integer.MAX_VALUE, records));
        RecordDecoder<T> decoder = topic.decoder();
        return records.stream().map(record -> decoder.decode(record.value())).toList();
    }

    static List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
    }

    private List<Entry> log(TopicPartition partition) {
        return logs.computeIfAbsent(partition, unused -> new ArrayList<>());
    }
}
