package io.heapflux.bench.faults;

import io.heapflux.bench.rig.OutputReader;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;

/** A record of a topic, and when it was sent. */
record Committed<T>(T value, long writtenMs) {
    static <T extends HeapfluxRecord> List<Committed<T>> read(
            Connection kafka, Topic<T> topic, IntPredicate partitions) {
        RecordDecoder<T> decoder = topic.decoder();
        return readRaw(kafka, topic, partitions).stream()
                .map(record -> new Committed<>(decoder.decode(record.value()), record.timestamp()))
                .toList();
    }

    static List<ConsumerRecord<byte[], byte[]>> readRaw(Connection kafka, Topic<?> topic, IntPredicate partitions) {
        try (OutputReader reader = new OutputReader(kafka, topic, IsolationLevel.READ_COMMITTED, partitions)) {
            return reader.readToEnd();
        }
    }
}
