package io.heapflux.publisher;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the events of running heaps, and never makes them wait. When its queue is full it drops the event, whose
 * sequence number then shows downstream as lost. Any thread may call {@link #accept}.
 */
public final class LivePublisher implements Consumer<Event>, AutoCloseable {
    public static final int DEFAULT_CAPACITY = 65_536;

    private static final Duration CLOSE_DEADLINE = Duration.ofSeconds(8);

    /** The producer never gives up, so an outage loses only what overflows the queue. */
    private static final Map<String, String> TUNING = Map.of(
            ProducerConfig.MAX_BLOCK_MS_CONFIG, Integer.toString(Integer.MAX_VALUE),
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.toString(Integer.MAX_VALUE),
            ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(128 << 10),
            ProducerConfig.BUFFER_MEMORY_CONFIG, Integer.toString(8 << 20));

    private final String topic;
    private final BlockingQueue<Event> queue;
    private final int reserve;
    private final Duration closeDeadline;
    private final Thread sender = new Thread(this::sendQueued, "heapflux-publisher");
    private final LongAdder offered = new LongAdder();
    private final LongAdder delivered = new LongAdder();
    private volatile @Nullable Producer<byte[], byte[]> producer;
    private volatile @Nullable Exception refusal;
    private volatile RecordEncoder encoder = new RecordEncoder();
    private volatile boolean closing;

    public LivePublisher(Map<String, String> kafka, String topic) {
        this(topic);
        connect(kafka, new RecordEncoder());
    }

    /** Makes one that only queues, until {@link #connect} is called. */
    public LivePublisher(String topic) {
        this(topic, DEFAULT_CAPACITY, CLOSE_DEADLINE);
    }

    LivePublisher(String topic, int capacity, Duration closeDeadline) {
        this.topic = topic;
        this.queue = new ArrayBlockingQueue<>(capacity);
        this.reserve = capacity / 8;
        this.closeDeadline = closeDeadline;
        sender.setDaemon(true);
    }

    /** The encoder decides the framing, and becomes this publisher's alone. */
    public void connect(Map<String, String> kafka, RecordEncoder framing) {
        encoder = framing;
        connect(Producers.create(TUNING, kafka));
    }

    void connect(Producer<byte[], byte[]> connected) {
        producer = connected;
        sender.start();
    }

    /** Returns whether the next event would be queued. */
    public boolean hasRoom() {
        return queue.remainingCapacity() > reserve;
    }

    public long delivered() {
        return delivered.sum();
    }

    /** Returns why an event could not be sent, if one could not. It is not sent again, and stays {@link #undelivered}. */
    public @Nullable Exception refusal() {
        return refusal;
    }

    @Override
    public void accept(Event event) {
        offer(event);
    }

    /** Returns false if the event was dropped. */
    public boolean offer(Event event) {
        offered.increment();
        // Some room is kept for starts and ends: only a later event can show that the ones before it were lost.
        boolean boundary = event.getStart() != null || event.getEnd() != null;
        return (boundary || hasRoom()) && queue.offer(event);
    }

    /** Returns how many events the broker has not acknowledged. After {@link #close} they are the lost ones. */
    public long undelivered() {
        return offered.sum() - delivered.sum();
    }

    private void sendQueued() {
        Producer<byte[], byte[]> connected = requireNonNull(producer);
        Callback onSent = (metadata, error) -> {
            if (error == null) {
                delivered.increment();
            } else {
                refusal = error;
            }
        };
        try {
            while (!closing || !queue.isEmpty()) {
                Event event = queue.poll(200, MILLISECONDS);
                if (event != null) {
                    send(connected, event, onSent);
                }
            }
        } catch (InterruptedException | InterruptException pastTheDeadline) {
            queue.clear();
        } catch (Error e) {
            refusal = new IllegalStateException("the thread that sends events died: " + e, e);
            throw e;
        }
    }

    /** An event that cannot be encoded or sent costs only itself. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void send(Producer<byte[], byte[]> connected, Event event, Callback onSent) {
        try {
            connected.send(Producers.record(topic, event, encoder), onSent);
        } catch (InterruptException e) {
            throw e;
        } catch (RuntimeException e) {
            refusal = e;
        }
    }

    /** Sends what is queued, for a few seconds at most. */
    @Override
    public void close() {
        long deadline = System.nanoTime() + closeDeadline.toNanos();
        closing = true;
        try {
            NANOSECONDS.timedJoin(sender, closeDeadline.toNanos());
            sender.interrupt();
            sender.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Producer<byte[], byte[]> connected = producer;
        if (connected != null) {
            connected.close(Duration.ofNanos(Math.max(0, deadline - System.nanoTime())));
        }
    }
}
