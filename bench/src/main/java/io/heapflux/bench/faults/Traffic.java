package io.heapflux.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.rig.Wait;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Publishes the fleet at a steady rate, and other records when they are due. */
final class Traffic implements AutoCloseable {
    private static final int TURNS_PER_SECOND = 500;
    /** Ends the load even if the campaign hangs. */
    private static final int MAX_TURNS = 60 * 60 * TURNS_PER_SECOND;

    /** As when a collector is added to a sick JVM, and begins with its log so far. */
    private static final int BELATED_MINUTES = 120;

    /** @param poison whether it must become a dead letter */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares them.
    record Input(String key, byte @Nullable [] value, List<Header> headers, boolean poison) {}

    /** A record that became a dead letter, or has to. */
    record Rejected(int partition, long offset, @Nullable Integer valueBytes) {}

    private record Planned(long dueNanos, long order, Input input) {}

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final SeededFleet fleet;
    private final Pod belated;
    private final RecordEncoder encoder = new RecordEncoder();
    private final Queue<Planned> planned = new PriorityBlockingQueue<>(
            16, Comparator.comparingLong(Planned::dueNanos).thenComparingLong(Planned::order));
    private final AtomicLong plans = new AtomicLong();
    private final AtomicLong sent = new AtomicLong();
    private final Queue<Rejected> poison = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final FutureTask<Boolean> publishing = new FutureTask<>(this::publish, true);
    private volatile boolean stopped;

    Traffic(Connection kafka, long seed) {
        Map<String, Object> config = new HashMap<>(kafka.properties());
        config.put(ProducerConfig.LINGER_MS_CONFIG, 40);
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) (2 * Wait.PATIENCE.toMillis()));
        // A partition that is new to a broker takes any batch first, so a second one in flight could overtake.
        config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
        producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        topic = kafka.name(Topic.EVENTS);
        fleet = new SeededFleet(seed, nowNs());
        belated = new Pod("belated", Role.BELATED, 0, Ailment.EXHAUSTION, new Random(seed));
    }

    static long nowNs() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    void start() {
        Thread thread = new Thread(publishing, "traffic");
        thread.setDaemon(true);
        thread.start();
    }

    /** Any thread may call it. */
    void sendAfter(long millis, Input input) {
        planned.add(
                new Planned(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis), plans.incrementAndGet(), input));
    }

    private void publish() {
        long start = System.nanoTime();
        long turns = 0;
        for (int minutesAgo = BELATED_MINUTES; minutesAgo > 0; minutesAgo--) {
            belated.turn(nowNs() - TimeUnit.MINUTES.toNanos(minutesAgo)).forEach(this::send);
        }
        while ((!stopped || !planned.isEmpty()) && turns < MAX_TURNS) {
            Planned next = planned.peek();
            if (next != null && System.nanoTime() - next.dueNanos() >= 0) {
                send(planned.remove().input());
            } else if (turns > Wait.secondsSince(start) * TURNS_PER_SECOND) {
                LockSupport.parkNanos(10_000_000);
            } else {
                fleet.next().forEach(this::send);
                if (turns++ % (2 * TURNS_PER_SECOND) == 0) {
                    belated.turn(nowNs()).forEach(this::send);
                }
            }
        }
        fleet.last().forEach(this::send);
        send(belated.end(nowNs()));
    }

    private void send(Event event) {
        send(new Input(event.getRun(), encoder.encode(event), List.of(), false));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void send(Input input) {
        byte[] value = input.value();
        sent.incrementAndGet();
        producer.send(
                new ProducerRecord<>(topic, null, input.key().getBytes(UTF_8), value, input.headers()),
                (place, error) -> {
                    if (error != null) {
                        failure.compareAndSet(null, error);
                    } else if (input.poison()) {
                        poison.add(
                                new Rejected(place.partition(), place.offset(), value == null ? null : value.length));
                    }
                });
    }

    /** Sends what is planned, ends the fleet's runs, and returns once the brokers have everything. */
    void finish() throws ExecutionException, InterruptedException {
        stopped = true;
        publishing.get();
        producer.flush();
        if (failure.get() != null) {
            throw new IllegalStateException("not all of the input reached the brokers", failure.get());
        }
    }

    long recordsSent() {
        return sent.get();
    }

    List<Rejected> poisonSent() {
        return List.copyOf(poison);
    }

    @Override
    public void close() {
        stopped = true;
        planned.clear();
        producer.close(Duration.ZERO);
    }
}
