package io.heapflux.cli.collect;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.kafka.UnreachableException;
import io.heapflux.publisher.LivePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The collector's way to Kafka, which may be down at any time, the start included. */
public final class Uplink implements AutoCloseable {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    /** A source that is faster than Kafka waits for it, unless Kafka has taken nothing for this long. */
    private static final Duration STALLED_AFTER = Duration.ofSeconds(5);

    private static final Duration TELL_OF_OUTAGE_AFTER = Duration.ofSeconds(15);
    private static final Duration PATIENCE_AT_END = Duration.ofMinutes(10);
    private static final Duration PATIENCE_WHEN_STOPPED = Duration.ofSeconds(8);
    private static final Duration LONGEST_STEP = Duration.ofMillis(200);

    private final Connection connection;
    private final StopSignal stop;
    private final LivePublisher publisher;
    private final Thread connector;
    private final AtomicLong dropped = new AtomicLong();
    private volatile @Nullable String topicId;
    private volatile @Nullable IOException failure;
    private long deliveredWhenStalled = -1;

    /** Begins to connect in the background. A failure that waiting cannot mend raises the stop signal. */
    public Uplink(Connection connection, TopicLayout layout, StopSignal stop) {
        this.connection = connection;
        this.stop = stop;
        publisher = new LivePublisher(connection.name(Topic.EVENTS));
        connector = new Thread(() -> connect(layout), "heapflux-connect");
        connector.setDaemon(true);
        connector.start();
    }

    /** Returns the id of the events topic, or null if Kafka has not answered yet. */
    @Nullable
    String topicId() {
        return topicId;
    }

    /** Queues an event of a source that cannot wait out an outage. One that finds no room shows downstream as lost. */
    public void offer(Event event) {
        if (!publisher.hasRoom()
                && publisher.delivered() != deliveredWhenStalled
                && !await(publisher::hasRoom, STALLED_AFTER)) {
            deliveredWhenStalled = publisher.delivered();
            Streams.tell(
                    "Kafka is not taking events and the queue is full. Further ones are dropped, and counted as lost.");
        }
        if (!publisher.offer(event)) {
            dropped.incrementAndGet();
        }
    }

    /** Returns once Kafka has the events. */
    void deliver(List<Event> events) throws IOException {
        for (Event event : events) {
            awaitThroughOutage(publisher::hasRoom);
            publisher.accept(event);
        }
        awaitThroughOutage(this::isDrained);
    }

    public boolean isDrained() {
        return publisher.undelivered() == dropped.get();
    }

    /** Throws if Kafka has refused the login or an event. */
    void check() throws IOException {
        IOException failed = failure;
        Exception refusal = publisher.refusal();
        if (failed != null) {
            throw failed;
        } else if (refusal != null) {
            throw new IOException("Kafka refused an event: " + refusal.getMessage(), refusal);
        }
    }

    /** Waits for the queued events of a source that has ended, and throws if any were lost. */
    public void finish() throws IOException {
        check();
        await(this::isDrained, PATIENCE_AT_END);
        check();
        if (publisher.undelivered() > 0) {
            throw new IOException(publisher.undelivered() + " events were lost, because Kafka was slow or absent");
        }
    }

    @Override
    public void close() {
        connector.interrupt();
        // What is still queued has been waited for already.
        if (isDrained()) {
            publisher.close();
        }
    }

    private void awaitThroughOutage(BooleanSupplier condition) throws IOException {
        boolean told = false;
        while (!await(condition, TELL_OF_OUTAGE_AFTER)) {
            check();
            if (stop.isRaised()) {
                throw new IOException("stopped while Kafka was not answering. The next start sends what is left");
            }
            if (!told) {
                Streams.tell("Kafka is not answering. The logs are read on when it does.");
            }
            told = true;
        }
    }

    /** Returns false if Kafka took no event for that long, or for a few seconds after the stop signal. */
    private boolean await(BooleanSupplier condition, Duration patience) {
        long delivered = publisher.delivered();
        long since = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long now = System.nanoTime();
            since = publisher.delivered() == delivered ? since : now;
            delivered = publisher.delivered();
            long silentNs = now - since;
            if (silentNs > patience.toNanos()
                    || (stop.isRaised() && silentNs > PATIENCE_WHEN_STOPPED.toNanos())
                    || failure != null
                    || publisher.refusal() != null) {
                return false;
            }
            // Short steps while an answer is likely, and long ones in an outage.
            LockSupport.parkNanos(Math.min(1_000_000 + silentNs / 8, LONGEST_STEP.toNanos()));
        }
        return true;
    }

    private void connect(TopicLayout layout) {
        try {
            for (boolean first = true; topicId == null; first = false) {
                try {
                    connection.prepare(TopicUse.PUBLISHING, layout);
                    String id = connection.idOf(Topic.EVENTS);
                    publisher.connect(connection.properties(), connection.eventEncoder());
                    Streams.tell("publishing to " + connection.name(Topic.EVENTS) + ". Ctrl-C stops it.");
                    topicId = id;
                } catch (UnreachableException e) {
                    if (first) {
                        Streams.tell(e.getMessage() + ". Trying until it answers.");
                    }
                    Thread.sleep(RETRY_AFTER.toMillis());
                }
            }
        } catch (IOException | KafkaException e) {
            failure = new IOException(e.getMessage(), e);
            stop.raise();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
