package io.heapflux.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.rig.Wait;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.EventLimits;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Publishes the fleet at a steady rate, and poison on request. It keeps what it sent, for the replay. */
final class Traffic implements AutoCloseable {
    private static final int EVENTS_PER_SECOND = 500;
    private static final int POISON_BURST = 30;
    /** Ends the load even if the campaign hangs. */
    private static final int MAX_EVENTS = 30 * 60 * EVENTS_PER_SECOND;

    /** A record that must become a dead letter. */
    record Poison(int partition, long offset, @Nullable Integer valueBytes) {}

    private record Sent(
            Future<RecordMetadata> outcome, @Nullable Integer valueBytes) {}

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final SeededFleet fleet;
    private final Random random;
    private final RecordEncoder encoder = new RecordEncoder();
    private final List<Event> events = new ArrayList<>();
    private final List<Sent> poison = new ArrayList<>();
    private final AtomicInteger poisonDue = new AtomicInteger();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final FutureTask<Boolean> publishing = new FutureTask<>(this::publish, true);
    private volatile boolean stopped;

    Traffic(Connection kafka, long seed) {
        Map<String, Object> config = new HashMap<>(kafka.properties());
        config.put(ProducerConfig.LINGER_MS_CONFIG, 40);
        // A partition that is new to a broker takes any batch first, so a second one in flight could overtake.
        config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
        producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        topic = kafka.name(Topic.EVENTS);
        fleet = new SeededFleet(seed);
        random = new Random(seed);
    }

    void start() {
        Thread thread = new Thread(publishing, "traffic");
        thread.setDaemon(true);
        thread.start();
    }

    void poison() {
        poisonDue.addAndGet(POISON_BURST);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void publish() {
        long start = System.nanoTime();
        while ((!stopped || poisonDue.get() > 0) && events.size() < MAX_EVENTS) {
            if (events.size() > Wait.secondsSince(start) * EVENTS_PER_SECOND) {
                LockSupport.parkNanos(10_000_000);
                continue;
            }
            Event event = fleet.next();
            byte[] key = event.getRun().getBytes(UTF_8);
            byte[] value = encoder.encode(event);
            // Spread out, so that the next faults meet dead letters in flight.
            if (poisonDue.get() > 0 && events.size() % 100 == 0) {
                sendPoison(poisonDue.decrementAndGet(), key, value);
            }
            events.add(event);
            send(key, value);
        }
    }

    private void sendPoison(int number, byte[] key, byte[] valid) {
        byte[] value = switch (number % 6) {
            case 0 -> null;
            case 1 -> "not an event".getBytes(UTF_8);
            case 2 -> Arrays.copyOf(valid, random.nextInt(valid.length));
            case 3 -> Arrays.copyOf(valid, EventLimits.MAX_EVENT_BYTES + 1);
            case 4 -> withUnknownSchema(valid);
            default -> valid;
        };
        byte[] poisonKey = Arrays.equals(value, valid) ? "another-run".getBytes(UTF_8) : key;
        poison.add(new Sent(send(poisonKey, value), value == null ? null : value.length));
    }

    private static byte[] withUnknownSchema(byte[] valid) {
        byte[] value = valid.clone();
        value[2] = (byte) ~value[2];
        return value;
    }

    private Future<RecordMetadata> send(byte[] key, byte @Nullable [] value) {
        return producer.send(new ProducerRecord<>(topic, key, value), (metadata, error) -> {
            if (error != null) {
                failure.compareAndSet(null, error);
            }
        });
    }

    /** Returns once the brokers have everything. Only then may the events and the poison be read. */
    void finish() throws ExecutionException, InterruptedException {
        stopped = true;
        publishing.get();
        producer.flush();
        if (failure.get() != null) {
            throw new IllegalStateException("not all of the input reached the brokers", failure.get());
        }
    }

    List<Event> events() {
        return events;
    }

    List<Poison> poisonSent() throws ExecutionException, InterruptedException {
        List<Poison> placed = new ArrayList<>();
        for (Sent sent : poison) {
            RecordMetadata place = sent.outcome().get();
            placed.add(new Poison(place.partition(), place.offset(), sent.valueBytes()));
        }
        return placed;
    }

    @Override
    public void close() {
        stopped = true;
        producer.close(Duration.ZERO);
    }
}
