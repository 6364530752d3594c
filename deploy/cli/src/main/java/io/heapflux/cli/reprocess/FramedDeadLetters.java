package io.heapflux.cli.reprocess;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicDecoder;
import io.heapflux.cli.kafka.TopicScan;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.wire.ConfluentHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads the valid events that became dead letters for want of a registry or of an id in it, in the order in which the job met them. */
public final class FramedDeadLetters implements AutoCloseable {
    private final String eventsTopic;
    private final BooleanSupplier stopped;
    private final TopicScan scan;
    private final TopicDecoder<DeadLetter> letters;
    private final TopicDecoder<Event> events;
    private final Predicate<Event> isValid = new ValidEvents();

    /** The connection must have a registry. */
    public FramedDeadLetters(Connection connection, BooleanSupplier stopped) {
        this.stopped = stopped;
        eventsTopic = connection.name(Topic.EVENTS);
        scan = new TopicScan(connection, List.of(Topic.DEAD_LETTERS));
        letters = new TopicDecoder<>(connection, Topic.DEAD_LETTERS);
        events = new TopicDecoder<>(connection, Topic.EVENTS);
    }

    /**
     * Reads from these offsets of the dead letters to their present end. Returns the offsets from which to read next
     * time, which stop at the first letter that another registry might decode.
     */
    public Map<TopicPartition, Long> read(
            Map<TopicPartition, Long> from, Predicate<DeadLetter> wanted, Consumer<Event> sink) throws IOException {
        Map<TopicPartition, Long> next = new HashMap<>(scan.ends());
        scan.open(from, next);
        while (!scan.isAtEnd()) {
            if (stopped.getAsBoolean()) {
                throw new IOException("stopped");
            }
            scan.poll(record -> {
                long skipped = letters.skipped() + events.skipped();
                List<DeadLetter> decoded = new ArrayList<>(1);
                boolean taken = letters.decodeInto(decoded::add, record)
                        && (decoded.isEmpty() || !wanted.test(decoded.get(0)) || open(decoded.get(0), sink));
                if (letters.skipped() + events.skipped() > skipped) {
                    next.merge(new TopicPartition(record.topic(), record.partition()), record.offset(), Math::min);
                }
                return taken;
            });
            scan.requireProgress();
        }
        return next;
    }

    /** Returns false if the letter has to wait for the registry. */
    private boolean open(DeadLetter letter, Consumer<Event> sink) throws IOException {
        byte[] key = bytesOf(letter.getKey());
        byte[] value = bytesOf(letter.getValue());
        if (!letter.getTopic().equals(eventsTopic)
                || !letter.getReason().contains("registry")
                || !ConfluentHeader.mayFrameRecord(key, value)) {
            return true;
        }
        return events.decodeInto(
                event -> {
                    if (isValid.test(event)) {
                        sink.accept(event);
                    }
                },
                new ConsumerRecord<>(eventsTopic, letter.getPartition(), letter.getOffset(), key, value));
    }

    private static byte @Nullable [] bytesOf(@Nullable ByteBuffer buffer) {
        if (buffer == null) {
            return null;
        }
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    @Override
    public void close() {
        scan.close();
        letters.close();
        events.close();
    }
}
