package io.heapflux.bench.faults;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.Brokers;
import io.heapflux.bench.rig.ClusterView;
import io.heapflux.bench.rig.Holds;
import io.heapflux.bench.rig.Sandbox;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** Harms real workers and brokers while a fleet is being published, and then audits its records and pages. */
public final class FaultCampaign {
    static final int BROKERS = 3;
    private static final List<String> BROKER_JAVA = List.of("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    /** What the brokers get beyond a transaction's timeout: their scan every 10 s, and time to write the markers. */
    private static final int ABORT_GRACE_MS = 25_000;

    private static final Path KEPT_LOGS = Path.of("bench", "target", "fault-logs");
    /** Narrows a failure down. */
    private static final @Nullable String CHOSEN_KINDS = System.getenv("FAULTS");

    private final long seed = Long.parseLong(System.getenv().getOrDefault("SEED", "1"));
    private final Random random = new Random(seed);
    private final long startNanos = System.nanoTime();
    private final Findings findings = new Findings(CHOSEN_KINDS == null);
    private final List<Long> faultMillis = new ArrayList<>();
    private final Scorecard card;

    /** Whether even a fault that needs no worker waits for a busy one. Otherwise several may fall into one stall. */
    private final boolean unhurried;

    private FaultCampaign(Scorecard card, boolean unhurried) {
        this.unhurried = unhurried;
        this.card = card;
    }

    public static void runLong(Scorecard card) throws Exception {
        new FaultCampaign(card, true).run(Fault::longSchedule);
    }

    public static void runShort(Scorecard card) throws Exception {
        new FaultCampaign(card, false).run(Fault::shortSchedule);
    }

    private void run(Function<Random, List<Fault>> scheduler) throws Exception {
        List<Fault> schedule =
                scheduler.apply(random).stream().filter(FaultCampaign::isChosen).toList();
        tell("seed " + seed + ", " + schedule.size() + " faults");
        for (Fault kind : Fault.values()) {
            card.figure(kind.name(), kind.description, Samples.of(Collections.frequency(schedule, kind)));
        }
        try (Sandbox sandbox = new Sandbox()) {
            try {
                run(schedule, sandbox);
            } finally {
                sandbox.keepLogs(KEPT_LOGS);
            }
        }
        card.figure("seconds", "seconds in all", Samples.of(Wait.secondsSince(startNanos)));
        card.atMost("broken", "broken promises", Samples.of(findings.count()), 0);
    }

    /** The faults that change the number of workers always stay. */
    private static boolean isChosen(Fault fault) {
        return CHOSEN_KINDS == null
                || fault == Fault.SCALE_OUT
                || fault == Fault.SCALE_IN
                || Stream.of(CHOSEN_KINDS.split(",", -1)).map(Fault::valueOf).anyMatch(fault::equals);
    }

    private void run(List<Fault> schedule, Sandbox sandbox) throws Exception {
        Brokers brokers = Brokers.start(sandbox, BROKERS, BROKER_JAVA);
        Connection kafka = Connection.open(brokers.bootstrap(), Topic.DEFAULT_PREFIX, Connection.DEFAULT_PARTITIONS);
        Holds holds = new Holds();
        Connection proxied = new Connection(Map.of("bootstrap.servers", brokers.startProxies(holds)), kafka.prefix());
        JobSetup setup = JobSetup.write(sandbox);
        try (ClusterView cluster = new ClusterView(kafka);
                Traffic traffic = new Traffic(kafka, seed);
                Outages outages = new Outages(brokers, cluster);
                Webhook webhook = new Webhook();
                Crew crew = new Crew(sandbox, proxied, setup.options(webhook.url()), findings)) {
            // The audit needs every summary, and restores should meet checkpoints that were compacted.
            cluster.configure(
                    Topic.RUNS,
                    TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                    Duration.ofDays(1).toMillis());
            cluster.configure(Topic.STATE, TopicConfig.SEGMENT_MS_CONFIG, 20_000);
            crew.fill(0);
            traffic.start();
            inject(schedule, new Injector(crew, outages, traffic, holds, webhook, random));
            holds.cancelAll();
            card.figure("held", "requests and answers held", Samples.of(holds.caught()));
            checkServiceMetrics(crew);
            traffic.finish();
            outages.awaitWholeCluster();
            awaitLastEviction(crew, cluster);
            auditPages(kafka, webhook);
            drain(crew, cluster);
            audit(new Audit(kafka, setup.stages(), findings, card), traffic, crew);
        }
    }

    private void inject(List<Fault> schedule, Injector injector) throws Exception {
        for (Fault fault : schedule) {
            if (unhurried) {
                injector.busySeat();
            }
            injector.inject(fault);
            faultMillis.add(System.currentTimeMillis());
            tell(faultMillis.size() + ". " + fault.description);
            injector.letTakeEffect(fault);
        }
        // The last worker must get over the last fault by itself.
        injector.busySeat();
    }

    private void checkServiceMetrics(Crew crew) throws Exception {
        for (int number = 0; number < SeededFleet.SERVICES_PER_ROLE; number++) {
            String service = Role.HEALTHY.service(number);
            if (!Wait.within(Wait.PATIENCE, () -> crew.reportsOn(service))) {
                findings.add("/metrics has no figures of " + service);
            }
        }
    }

    /** With no run left, the job appends no more markers, so its input has an end. */
    private void awaitLastEviction(Crew crew, ClusterView cluster) throws Exception {
        tell("waiting for the last runs to be evicted");
        Wait.until("the last runs to be evicted", () -> {
            Worker.Metrics last = crew.scrapeAwake().stream().findAny().orElse(null);
            return last != null
                    && last.ready()
                    && last.partitions() == Connection.DEFAULT_PARTITIONS
                    && last.runs() == 0
                    && cluster.hasCommitted(cluster.endOffsets(List.of(Topic.EVENTS), IsolationLevel.READ_UNCOMMITTED));
        });
    }

    private void auditPages(Connection kafka, Webhook webhook) throws Exception {
        tell("waiting for the last pages");
        PageAudit audit = new PageAudit(Committed.read(kafka, Topic.ALERTS, all -> true));
        Wait.within(
                Wait.PATIENCE,
                () -> audit.owed(webhook.posts()).values().stream().allMatch(List::isEmpty));
        List<Webhook.Post> posts = webhook.posts();
        audit.check(posts, findings);
        card.figure("posts", "posts to the webhook", Samples.of(posts.size()));
    }

    private void drain(Crew crew, ClusterView cluster) throws Exception {
        tell("draining");
        crew.terminateAll();
        // A catch-up leaves to other members what they hold, and a static one stays until its session ends.
        Wait.until("the groups to empty", () -> cluster.members().isEmpty());
        crew.drain();
        Duration limit = Duration.ofMillis(JobSetup.TRANSACTION_TIMEOUT_MS + ABORT_GRACE_MS);
        if (!Wait.within(limit, () -> cluster.openTransactions().isEmpty())) {
            findings.add("transactions were left open: " + cluster.openTransactions());
        }
    }

    private void audit(Audit audit, Traffic traffic, Crew crew) {
        tell("comparing with a replay");
        crew.checkMetrics();
        audit.check(traffic);
        card.figure("outputBetweenFaults", "records committed between two faults", audit.outputBetween(faultMillis));
        card.figure("workers", "worker processes", Samples.of(crew.workersStarted()));
        card.figure("restores", "partitions restored, at least", Samples.of((double) crew.restores()));
        card.figure("stopSeconds", "seconds from SIGTERM to exit", crew.stopSeconds());
    }

    private void tell(String step) {
        System.err.printf(Locale.ROOT, "%5.0f s  %s%n", Wait.secondsSince(startNanos), step);
    }
}
