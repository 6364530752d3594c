package io.heapflux.cli.reprocess;

import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** Brings back the events that a job without a schema registry made dead letters. */
public final class Recovery {
    /** Its offsets say how far the dead letters were recovered. The job drops repeats only of runs that it remembers. */
    private static final String GROUP = "job-recovery";

    private Recovery() {}

    /** Appends them to the events topic that they came from, as history, and returns how many there were. */
    public static long intoOwnPrefix(Connection connection, BooleanSupplier stopped)
            throws IOException, InterruptedException {
        String group = connection.prefix() + GROUP;
        AtomicLong sent = new AtomicLong();
        try (FramedDeadLetters letters = new FramedDeadLetters(connection, stopped);
                FilePublisher publisher = new FilePublisher(
                                connection.properties(), connection.name(Topic.EVENTS), connection.eventEncoder())
                        .asHistory()) {
            Map<TopicPartition, Long> next = letters.read(
                    connection.offsetsOf(group), letter -> true, publisher.andThen(event -> sent.incrementAndGet()));
            publisher.flush();
            connection.saveOffsets(group, next);
        }
        return sent.get();
    }

    /** Hands over those that lay before these offsets of the events topic, which retention has taken from there. */
    public static void readExpired(
            Connection connection, Map<TopicPartition, Long> beginnings, BooleanSupplier stopped, Consumer<Event> sink)
            throws IOException {
        if (connection.registry() == null || beginnings.values().stream().allMatch(offset -> offset == 0)) {
            return;
        }
        try (FramedDeadLetters letters = new FramedDeadLetters(connection, stopped)) {
            letters.read(
                    Map.of(),
                    letter -> letter.getOffset()
                            < beginnings.getOrDefault(new TopicPartition(letter.getTopic(), letter.getPartition()), 0L),
                    sink);
        } catch (TopicAuthorizationException e) {
            Streams.tell("without the right to read " + connection.name(Topic.DEAD_LETTERS)
                    + ", events that are only left there are not copied.");
        }
    }
}
