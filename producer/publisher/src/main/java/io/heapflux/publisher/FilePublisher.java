package io.heapflux.publisher;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Publishes stored events from one thread. A slow broker slows the caller, and nothing is dropped. */
public final class FilePublisher implements Consumer<Event>, AutoCloseable {
    private static final Map<String, String> TUNING = Map.of(
            ProducerConfig.BATCH_SIZE_CONFIG, "262144",
            ProducerConfig.LINGER_MS_CONFIG, "20",
            ProducerConfig.BUFFER_MEMORY_CONFIG, Integer.toString(16 << 20));

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final RecordEncoder encoder;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final Callback onSent = (metadata, error) -> {
        if (error != null) {
            failure.compareAndSet(null, error);
        }
    };

    private boolean history;

    public FilePublisher(Map<String, String> kafka, String topic) {
        this(kafka, topic, new RecordEncoder());
    }

    /** The encoder decides the framing, and becomes this publisher's alone. */
    public FilePublisher(Map<String, String> kafka, String topic, RecordEncoder encoder) {
        this(Producers.create(TUNING, kafka), topic, encoder);
    }

    FilePublisher(Producer<byte[], byte[]> producer, String topic, RecordEncoder encoder) {
        this.encoder = encoder;
        this.producer = producer;
        this.topic = topic;
    }

    /** Marks the events from now on as history, whose alerts page no one. The events themselves stay as they are. */
    public FilePublisher asHistory() {
        history = true;
        return this;
    }

    /** Sends an event, or throws {@link KafkaException} if an earlier one could not be delivered. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public void accept(Event event) {
        throwIfFailed();
        ProducerRecord<byte[], byte[]> record = Producers.record(topic, event, encoder);
        if (history) {
            record.headers().add(Topic.HISTORY_HEADER, new byte[0]);
        }
        producer.send(record, onSent);
    }

    /** Returns once the broker has every event, or throws {@link KafkaException}. */
    public void flush() {
        producer.flush();
        throwIfFailed();
    }

    private void throwIfFailed() {
        Exception error = failure.get();
        if (error != null) {
            throw new KafkaException(
                    "not every event reached " + topic + ": " + error.getMessage()
                            + ". Publishing the file again adds the rest",
                    error);
        }
    }

    /** Gives up what has not been flushed. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
