package io.heapflux.cli.kafka;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Reads and decodes the committed records of some topics, each partition in its own order. */
public final class TopicReader implements AutoCloseable {
    private final TopicScan scan;
    private final Map<String, TopicDecoder<?>> decoders = new HashMap<>();
    private final boolean untilEnd;

    public TopicReader(Connection connection, List<Topic<?>> topics, boolean fromBeginning, boolean untilEnd) {
        this.untilEnd = untilEnd;
        topics.forEach(topic -> decoders.put(connection.name(topic), new TopicDecoder<>(connection, topic)));
        scan = new TopicScan(connection, topics);
        Map<TopicPartition, Long> from = fromBeginning ? scan.beginnings() : scan.stableEnds();
        Map<TopicPartition, Long> endless = new HashMap<>();
        from.keySet().forEach(partition -> endless.put(partition, Long.MAX_VALUE));
        scan.open(from, untilEnd ? scan.ends() : endless);
    }

    public boolean isAtEnd() {
        return untilEnd && scan.isAtEnd();
    }

    /** Returns the next records, or none after a short wait. One that cannot be decoded is reported and left out. */
    public List<HeapfluxRecord> poll() throws IOException {
        List<HeapfluxRecord> records = new ArrayList<>();
        scan.poll(record -> requireNonNull(decoders.get(record.topic())).decodeInto(records::add, record));
        if (untilEnd) {
            scan.requireProgress();
        }
        return records;
    }

    @Override
    public void close() {
        scan.close();
        decoders.values().forEach(TopicDecoder::close);
    }
}
