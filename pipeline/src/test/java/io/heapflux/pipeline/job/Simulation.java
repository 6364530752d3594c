package io.heapflux.pipeline.job;

import io.heapflux.pipeline.job.SimulatedLog.Outcome;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Real lanes on a simulated cluster, one step at a time, while events arrive and faults strike. A seed decides it all. */
final class Simulation {
    private static final long TRANSACTION_TIMEOUT_MS = 3000;
    private static final JobSettings SETTINGS = new JobSettings(
            Map.of(),
            Topic.DEFAULT_PREFIX,
            1,
            false,
            null,
            StageSettings.DEFAULT,
            new JobTiming(Duration.ofMillis(700), Duration.ofMillis(500), Duration.ofSeconds(6), Duration.ofDays(1)));

    private final class Worker {
        final Flow flow;
        final SimulatedGroup group;
        SimulatedClients clients;
        Lane lane;
        boolean busy;

        Worker(Flow flow, SimulatedGroup group) {
            this.flow = flow;
            this.group = group;
            restart();
        }

        void restart() {
            clients = new SimulatedClients(
                    log, group, new Faults(random, () -> faultsOneIn, this::freeze, group::rebalance), fenced);
            lane = new Lane(
                    SETTINGS, flow, SimulatedLog.PARTITIONS, clients, counters, new StateMemory(memoryBytes), null);
        }

        /** Stands still in mid-call while the others take over. */
        void freeze() {
            group.expel(clients.input);
            for (int i = random.nextInt(120); i > 0; i--) {
                tick();
            }
        }

        void step() {
            busy = true;
            try {
                lane.step();
                if (faultsOneIn > 0 && random.nextInt(150) == 0) {
                    lane.handOver();
                    lane.close();
                    restart();
                }
            } catch (Faults.Crash e) {
                group.expel(clients.input);
                restart();
            }
            busy = false;
        }
    }

    final SimulatedLog log = new SimulatedLog();
    final JobCounters counters = new JobCounters();
    private final Random random;
    private final boolean fenced;
    private final long memoryBytes;
    private final List<Worker> workers = new ArrayList<>();
    private int faultsOneIn = 60;

    Simulation(Random random, boolean fenced, long memoryBytes) {
        this.memoryBytes = memoryBytes;
        this.random = random;
        this.fenced = fenced;
        for (Flow flow : List.of(Flow.RUNS, Flow.SERVICES)) {
            SimulatedGroup group = new SimulatedGroup(flow.input().name(), random);
            for (int i = 0; i < 3; i++) {
                workers.add(new Worker(flow, group));
            }
        }
    }

    void publish(byte[] key, byte[] value) {
        log.append(new ProducerRecord<>(Topic.EVENTS.name(), key, value), null);
    }

    void tick() {
        log.nowMs += random.nextInt(20);
        log.open.stream()
                .filter(transaction -> log.nowMs - transaction.startMs > TRANSACTION_TIMEOUT_MS)
                .toList()
                .forEach(transaction -> log.finish(transaction, Outcome.ABORTED));
        Worker worker = workers.get(random.nextInt(workers.size()));
        if (!worker.busy) {
            worker.step();
        }
    }

    /** Runs without faults until every run has been evicted and all is committed. */
    void settle() {
        faultsOneIn = 0;
        for (long until = log.nowMs + 40_000; log.nowMs < until; ) {
            tick();
        }
    }
}
