package io.heapflux.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.io.Streams;
import io.heapflux.pipeline.job.TopicSchemas;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.ConfluentHeader;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RegistryException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Decodes one topic's records for a command. One that cannot be decoded is reported and left out. */
public final class TopicDecoder<T extends HeapfluxRecord> implements AutoCloseable {
    private static final int MAX_REPORTED_SKIPS = 5;

    private final boolean hasRegistry;
    private final TopicSchemas schemas;
    private final RecordDecoder<T> decoder;
    private long skipped;

    public TopicDecoder(Connection connection, Topic<T> topic) {
        hasRegistry = connection.registry() != null;
        schemas = new TopicSchemas(connection.properties(), connection.prefix());
        decoder = topic.equals(Topic.SCHEMAS)
                ? topic.decoder()
                : new RecordDecoder<>(topic.type(), schemas, connection.registry());
    }

    /** Returns false if the record has to wait for the schema registry. */
    public boolean decodeInto(Consumer<? super T> sink, ConsumerRecord<byte[], byte[]> record) throws IOException {
        T value;
        try {
            value = decoder.decode(record.value());
            // The job does not count such an event, so neither may a replay of what is recorded here.
            if (value instanceof Event event
                    && !Arrays.equals(record.key(), event.getRun().getBytes(UTF_8))) {
                throw new BadInputException("the record's key is not its run id");
            }
        } catch (RegistryException e) {
            if (!e.isOutage()) {
                throw new IOException(e.getMessage(), e);
            }
            return false;
        } catch (BadInputException e) {
            String place = "offset " + record.offset() + " of " + record.topic() + "-" + record.partition();
            if (!hasRegistry && ConfluentHeader.mayFrameRecord(record.key(), record.value())) {
                throw new IOException(place + " is " + e.getMessage(), e);
            }
            if (++skipped <= MAX_REPORTED_SKIPS) {
                Streams.tell("left out " + place + ": " + e.getMessage());
            }
            return true;
        }
        sink.accept(value);
        return true;
    }

    /** Returns how many records were left out. */
    public long skipped() {
        return skipped;
    }

    @Override
    public void close() {
        schemas.close();
        if (skipped > MAX_REPORTED_SKIPS) {
            Streams.tell("left out " + skipped + " records in all that could not be decoded.");
        }
    }
}
