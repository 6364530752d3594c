package io.heapflux.publisher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What both publishers need of Kafka: a producer that keeps a run's order, and events as its records. */
final class Producers {
    private Producers() {}

    static Producer<byte[], byte[]> create(Map<String, String> tuning, Map<String, String> kafka) {
        Map<String, Object> config = new HashMap<>(tuning);
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        // Kafka's fixed 128 KB would hold back a request of several large batches.
        config.put(ProducerConfig.SEND_BUFFER_CONFIG, -1);
        config.putAll(kafka);
        // Retries must not reorder a run's events.
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
        // A broker takes any sequence number as a producer's first. If it refuses the first batch, as it does just
        // after a topic is created, and takes the second, the first can never be delivered.
        config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, "1");
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** The record's timestamp stays the time of sending: with the event's own, retention would delete old logs. */
    static ProducerRecord<byte[], byte[]> record(String topic, Event event, RecordEncoder encoder) {
        return new ProducerRecord<>(topic, event.getRun().getBytes(UTF_8), encoder.encode(event));
    }
}
