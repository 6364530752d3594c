package io.heapflux.bench.fleet;

import io.heapflux.bench.rig.OutputReader;
import io.heapflux.bench.rig.Wait;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.wire.RecordDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;

/** Publishes a steady load with long GCs in it, and notes when a read_committed consumer gets each one's alert. */
final class AlertProbe implements AutoCloseable {
    static final int EVENTS_PER_SECOND = 10_000;
    private static final int RUNS = 1000;
    /** A prime, so that the long GCs visit every run. */
    private static final int EVENTS_PER_LONG_GC = 101;
    /** Ends the load even if the benchmark hangs. */
    private static final long MAX_EVENTS = 600L * EVENTS_PER_SECOND;

    /** A long GC counts as published when it was due, so a publisher that is held up hides nothing. */
    record Sighting(int partition, long publishedNanos, long readNanos) {}

    private final Map<String, Long> unseen = new ConcurrentHashMap<>();
    private final Queue<Sighting> sightings = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final List<Future<?>> tasks;
    private volatile boolean stopped;

    AlertProbe(Site site, RealEvents events) {
        List<RealEvents.Run> runs = events.newRuns(RUNS);
        tasks = List.of(threads.submit(() -> publish(site, runs)), threads.submit(() -> read(site)));
    }

    private void publish(Site site, List<RealEvents.Run> runs) {
        try (FilePublisher publisher = site.newPublisher()) {
            long start = System.nanoTime();
            for (long sent = 0; !stopped && sent < MAX_EVENTS; sent++) {
                long dueNanos = start + sent * (1_000_000_000 / EVENTS_PER_SECOND);
                while (System.nanoTime() < dueNanos) {
                    LockSupport.parkNanos(2_000_000);
                }
                RealEvents.Run run = runs.get((int) (sent % RUNS));
                if (sent >= RUNS && sent % EVENTS_PER_LONG_GC == 0) {
                    Event event = run.longGc(Site.nowNs());
                    unseen.put(event.getRun() + "/" + event.getSequence(), dueNanos);
                    publisher.accept(event);
                } else {
                    publisher.accept(run.next(Site.nowNs()));
                }
            }
        }
    }

    private void read(Site site) {
        RecordDecoder<Alert> decoder = Topic.ALERTS.decoder();
        try (OutputReader alerts = new OutputReader(site.kafka(), Topic.ALERTS, IsolationLevel.READ_COMMITTED)) {
            while (!stopped) {
                for (ConsumerRecord<byte[], byte[]> record : alerts.poll()) {
                    Alert alert = decoder.decode(record.value());
                    String event = alert.getRun() + "/" + alert.getSequence();
                    Long published = unseen.get(event);
                    if (published != null) {
                        sightings.add(new Sighting(record.partition(), published, System.nanoTime()));
                        unseen.remove(event);
                    }
                }
            }
        }
    }

    /** Returns the sightings of the long GCs that are published in the next while, once all have been seen. */
    List<Sighting> watch(Duration period) throws Exception {
        long from = System.nanoTime();
        long to = from + period.toNanos();
        Thread.sleep(period.toMillis());
        Wait.until("every alert to be read", () -> {
            for (Future<?> task : tasks) {
                if (task.isDone()) {
                    task.get();
                }
            }
            return sightings.stream().anyMatch(seen -> seen.publishedNanos() >= to)
                    && unseen.values().stream().allMatch(published -> published >= to);
        });
        return sightings.stream()
                .filter(seen -> seen.publishedNanos() >= from && seen.publishedNanos() < to)
                .toList();
    }

    @Override
    public void close() throws ExecutionException {
        stopped = true;
        threads.shutdown();
        try {
            for (Future<?> task : tasks) {
                task.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
