package io.heapflux.bench;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicReader;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.RecordEncoder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;

/** The job, from joining its group to its last commit, against a bare consumer of the same topic. */
final class JobBenchmark {
    private static final int RUNS = 1000;
    private static final int EVENTS_PER_RUN = 5000;
    private static final int EVENTS = RUNS * EVENTS_PER_RUN;
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 5;
    private static final int PARTITIONS = Connection.DEFAULT_PARTITIONS;
    private static final int CORES = Math.min(PARTITIONS, Runtime.getRuntime().availableProcessors());

    private final Connection kafka;
    private final Map<String, RunSummary> expected = new HashMap<>();
    private final LongAdder windows = new LongAdder();
    private final LongAdder eventBytes = new LongAdder();

    private JobBenchmark(Connection kafka) {
        this.kafka = kafka;
    }

    static void run(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            new JobBenchmark(Connection.open(broker.bootstrap(), Topic.DEFAULT_PREFIX, PARTITIONS))
                    .measure(card, broker.bootstrap());
        }
    }

    private void measure(Scorecard card, String bootstrap) throws Exception {
        publish();
        Samples bare = new Samples();
        Samples warm = new Samples();
        for (int round = 1 - WARM_UP_ROUNDS; round <= ROUNDS; round++) {
            System.err.println(round < 1 ? "warming up..." : "round " + round + " of " + ROUNDS + "...");
            bare.time(this::drainBare);
            warm.time(new Job(new JobSettings(kafka.properties(), kafka.prefix(), CORES, true))::run);
            checkAndForgetResults(bootstrap);
        }
        Samples cold = new Samples();
        cold.time(() -> Commands.output(Commands.heapflux("", "run", "--bootstrap", bootstrap, "--until-caught-up")));
        checkAndForgetResults(bootstrap);

        card.figure("eventBytes", "mean bytes of an event", Samples.of(eventBytes.doubleValue() / EVENTS));
        card.figure("windows", "windows that the 5 million events close", Samples.of(windows.doubleValue()));
        card.figure("bareConsumerRate", "bare consumer, thousand events/s", rate(bare.skip(WARM_UP_ROUNDS)));
        card.figure("jobRate", "job, warm, thousand events/s", rate(warm.skip(WARM_UP_ROUNDS)));
        card.figure("coldJobRate", "job as a whole new process, thousand events/s", rate(cold));
        card.atLeast("vsBareConsumer", "job over bare consumer", bare.over(warm).skip(WARM_UP_ROUNDS), 0.35);
    }

    private static Samples rate(Samples seconds) {
        return seconds.map(each -> EVENTS / each / 1000);
    }

    private void publish() throws IOException, InterruptedException {
        FleetEvents fleet = new FleetEvents(EVENTS_PER_RUN);
        System.err.println("publishing " + EVENTS + " events...");
        Replay replay = new Replay(results -> {
            results.summaries().forEach(summary -> expected.put(summary.getRun(), summary));
            windows.add(results.windows().size());
        });
        try (FilePublisher publisher = new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS))) {
            RecordEncoder encoder = new RecordEncoder();
            fleet.emit(RUNS, replay.andThen(publisher).andThen(event -> eventBytes.add(encoder.encode(event).length)));
            publisher.flush();
        }
        replay.finish();
    }

    private void drainBare() {
        long records = BareConsumer.drain(kafka.properties(), kafka.name(Topic.EVENTS), PARTITIONS, CORES);
        if (records < EVENTS) {
            throw new IllegalStateException("the bare consumer read only " + records + " records");
        }
    }

    private void checkAndForgetResults(String bootstrap) throws IOException, InterruptedException, ExecutionException {
        Map<String, RunSummary> actual = new HashMap<>();
        try (TopicReader reader = new TopicReader(kafka, List.of(Topic.RUNS), true, true)) {
            while (!reader.isAtEnd()) {
                reader.poll().stream().map(RunSummary.class::cast).forEach(run -> actual.put(run.getRun(), run));
            }
        }
        if (!actual.equals(expected)) {
            throw new IllegalStateException("the job's summaries are not those of a replay");
        }
        try (Admin admin = Admin.create(new HashMap<>(kafka.properties()))) {
            admin.deleteConsumerGroups(admin.listGroups().all().get().stream()
                            .map(GroupListing::groupId)
                            .toList())
                    .all()
                    .get();
            admin.deleteTopics(List.of(kafka.name(Topic.STATE), kafka.name(Topic.RUNS)))
                    .all()
                    .get();
            while (admin.listTopics().names().get().contains(kafka.name(Topic.RUNS))) {
                Thread.sleep(50);
            }
        }
        Connection.open(bootstrap, kafka.prefix(), PARTITIONS);
    }
}
