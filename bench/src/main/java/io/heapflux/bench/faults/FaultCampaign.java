package io.heapflux.bench.faults;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.Brokers;
import io.heapflux.bench.rig.ClusterView;
import io.heapflux.bench.rig.Sandbox;
import io.heapflux.bench.rig.Wait;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.kafka.common.config.TopicConfig;

/** Harms real workers and brokers while a fleet is being published, and then audits what the job committed. */
public final class FaultCampaign {
    static final int BROKERS = 3;
    private static final List<String> BROKER_JAVA = List.of("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    private static final Map<String, String> BROKER_SETTINGS = Map.of(
            "broker.heartbeat.interval.ms", "500",
            "broker.session.timeout.ms", "4000",
            "group.min.session.timeout.ms", "1000",
            "log.cleaner.backoff.ms", "2000");
    /** What the brokers get beyond a transaction's timeout, to notice it and write the markers. */
    private static final int ABORT_GRACE_MS = 15_000;

    private final long seed = Long.parseLong(System.getenv().getOrDefault("SEED", "1"));
    private final Random random = new Random(seed);
    private final long startNanos = System.nanoTime();
    private final Findings findings = new Findings();
    private final List<Long> faultMillis = new ArrayList<>();
    private final Scorecard card;

    private FaultCampaign(Scorecard card) {
        this.card = card;
    }

    public static void runLong(Scorecard card) throws Exception {
        new FaultCampaign(card).run(Fault::longSchedule);
    }

    public static void runShort(Scorecard card) throws Exception {
        new FaultCampaign(card).run(Fault::shortSchedule);
    }

    private void run(Function<Random, List<Fault>> scheduler) throws Exception {
        List<Fault> schedule = scheduler.apply(random);
        tell("seed " + seed + ", " + schedule.size() + " faults");
        for (Fault kind : Fault.values()) {
            card.figure(kind.name(), kind.description, Samples.of(Collections.frequency(schedule, kind)));
        }
        try (Sandbox sandbox = new Sandbox()) {
            Brokers brokers = Brokers.start(sandbox, BROKERS, BROKER_JAVA, BROKER_SETTINGS);
            Connection kafka =
                    Connection.open(brokers.bootstrap(), Topic.DEFAULT_PREFIX, Connection.DEFAULT_PARTITIONS);
            try (ClusterView cluster = new ClusterView(kafka);
                    Traffic traffic = new Traffic(kafka, seed);
                    Outages outages = new Outages(brokers, cluster);
                    Crew crew = new Crew(sandbox, kafka, findings)) {
                // The audit needs every summary, and restores should meet checkpoints that were compacted.
                cluster.configure(
                        Topic.RUNS,
                        TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                        Duration.ofDays(1).toMillis());
                cluster.configure(Topic.STATE, TopicConfig.SEGMENT_MS_CONFIG, 20_000);
                crew.fill(0);
                traffic.start();
                inject(schedule, new Injector(crew, outages, traffic, random));
                outages.awaitWholeCluster();
                traffic.finish();
                drain(crew, cluster);
                audit(kafka, traffic, crew);
            }
        }
        card.figure("seconds", "seconds in all", Samples.of(Wait.secondsSince(startNanos)));
        card.atMost("broken", "broken promises", Samples.of(findings.count()), 0);
    }

    private void inject(List<Fault> schedule, Injector injector) throws Exception {
        for (Fault fault : schedule) {
            injector.inject(fault);
            faultMillis.add(System.currentTimeMillis());
            tell(faultMillis.size() + ". " + fault.description);
            injector.letTakeEffect(fault);
        }
        // The last worker must get over the last fault by itself.
        injector.busySeat();
    }

    private void drain(Crew crew, ClusterView cluster) throws Exception {
        tell("draining");
        crew.terminateAll();
        // A catch-up leaves to other members what they hold, and a static one stays until its session ends.
        Wait.until("the groups to empty", () -> cluster.members().isEmpty());
        crew.drain();
        Duration limit = Duration.ofMillis(Crew.TRANSACTION_TIMEOUT_MS + ABORT_GRACE_MS);
        if (!Wait.within(limit, () -> cluster.openTransactions().isEmpty())) {
            findings.add("transactions were left open: " + cluster.openTransactions());
        }
    }

    private void audit(Connection kafka, Traffic traffic, Crew crew) throws Exception {
        tell("comparing with a replay");
        card.figure("events", "events published", Samples.of(traffic.events().size()));
        Audit audit = new Audit(kafka, findings, card);
        audit.check(traffic.events(), traffic.poisonSent());
        card.figure("outputBetweenFaults", "records committed between two faults", audit.outputBetween(faultMillis));
        card.figure("workers", "worker processes", Samples.of(crew.workersStarted()));
        card.figure("restores", "partitions restored, at least", Samples.of((double) crew.restores()));
        card.figure("stopSeconds", "seconds from SIGTERM to exit", crew.stopSeconds());
    }

    private void tell(String step) {
        System.err.printf(Locale.ROOT, "%5.0f s  %s%n", Wait.secondsSince(startNanos), step);
    }
}
