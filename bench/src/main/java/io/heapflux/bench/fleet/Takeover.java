package io.heapflux.bench.fleet;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.cli.kafka.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The time from killing one of two busy workers until every partition has output again, with the default timeouts of the
 * job and of Kafka.
 */
final class Takeover {
    private static final int ROUNDS = 10;
    /** How often a broker looks for transactions that have timed out. The kills are spread evenly over this cycle. */
    private static final long SCAN_MS = 10_000;

    private static final Duration PERIOD = Duration.ofSeconds(2);

    private Takeover() {}

    static void measure(Site site, RealEvents events, Scorecard card) throws Exception {
        Samples seconds = new Samples(new ArrayList<>());
        Worker victim = site.startWorker("--lanes", 2);
        try (AlertProbe probe = new AlertProbe(site, events)) {
            for (int round = 0; round < ROUNDS; round++) {
                Worker heir = site.startWorker("--lanes", 2);
                awaitWorking(heir);
                probe.watch(PERIOD);
                awaitWorking(victim);
                Thread.sleep(Math.floorMod(round * SCAN_MS / ROUNDS - System.currentTimeMillis(), SCAN_MS));
                long killNanos = System.nanoTime();
                victim.kill();
                seconds.values().add((lastPartitionResumed(probe.watch(PERIOD)) - killNanos) / 1e9);
                victim = heir;
            }
        }
        card.figure("takeoverSeconds", "seconds from kill -9 to output for all partitions", seconds);
        card.atMost("slowestTakeoverSeconds", "the slowest", Samples.of(seconds.max()), 20);
    }

    private static void awaitWorking(Worker worker) throws Exception {
        long before = worker.scrape().records();
        Wait.until("a worker to take in records", () -> {
            worker.requireAlive();
            return worker.scrape().records() > before;
        });
    }

    /** The events were published after the kill, so none of their alerts can be the dead worker's. */
    private static long lastPartitionResumed(List<AlertProbe.Sighting> sightings) {
        Map<Integer, Long> firstRead = sightings.stream()
                .collect(Collectors.toMap(AlertProbe.Sighting::partition, AlertProbe.Sighting::readNanos, Math::min));
        if (firstRead.size() < Connection.DEFAULT_PARTITIONS) {
            throw new IllegalStateException("long GCs went only to the partitions " + firstRead.keySet());
        }
        return Collections.max(firstRead.values());
    }
}
