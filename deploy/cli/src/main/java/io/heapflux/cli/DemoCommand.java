package io.heapflux.cli;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.broker.EmbeddedBroker;
import io.heapflux.cli.http.Access;
import io.heapflux.cli.http.WebView;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicReader;
import io.heapflux.engine.workload.Workload;
import io.heapflux.engine.workload.WorkloadSettings;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.publisher.LivePublisher;
import io.heapflux.schemas.Topic;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Run a broker, four heaps and the job in one process, and show what comes out.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DemoCommand implements Callable<Integer> {
    /** Fills the rolling figures at once, and puts the burst workload at the start of its storm. */
    private static final Duration HEAD_START = Duration.ofMinutes(4);

    private static final Duration LAST_RESULTS_DEADLINE = Duration.ofSeconds(20);
    private static final List<WorkloadSettings> HEAPS = List.of(
            heap(Workload.STEADY, 1, "checkout", "1"),
            heap(Workload.STEADY, 2, "checkout", "2"),
            heap(Workload.BURST, 3, "search", "1"),
            heap(Workload.PROMOTION, 5, "messages", "1"));

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description = "How long the heaps run, such as 30s (default: until Ctrl-C).")
    private @Nullable Duration length;

    @Spec
    private CommandSpec command;

    @Mixin
    private HttpOptions http;

    private static WorkloadSettings heap(Workload workload, long seed, String service, String instance) {
        return new WorkloadSettings(workload, seed, service, instance, Map.of(), null, false, HEAD_START);
    }

    /** The heaps share their cores with a broker that is starting, and the pauses which that causes are not the story. */
    private static StageSettings stages() {
        return new StageSettings(
                longerThan(Duration.ofSeconds(1)),
                Map.of("search", longerThan(Duration.ofMillis(100))),
                StageSettings.DEFAULT.rollingSpansMs(),
                RuleSettings.DEFAULT.with(Rule.CPU_STARVED, false),
                Map.of());
    }

    private static LongGcThresholds longerThan(Duration pause) {
        long ns = pause.toNanos();
        return new LongGcThresholds(ns, ns, ns, ns, ns, ns);
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        BrokerCommand.requireBrokerJars();
        Access access = http.access(command);
        StopSignal stop = StopSignal.install();
        Streams.tell("starting Kafka on loopback...");
        Path dataDir = Files.createTempDirectory("heapflux-demo-");
        try (EmbeddedBroker broker = EmbeddedBroker.start(0, dataDir)) {
            Connection connection = Connection.open(broker.bootstrap(), Topic.DEFAULT_PREFIX, 1);
            if (!stop.isRaised()) {
                Streams.tell(
                        "four heaps are publishing, each with 4 minutes of history. 'checkout' is healthy, 'messages'"
                                + " promotes too early, and 'search' is about to have a GC storm. Ctrl-C stops them. To see the"
                                + " records:");
                Streams.tell("  " + System.getProperty("heapflux.command", "heapflux")
                        + " tail windows --from-beginning --bootstrap " + broker.bootstrap());
                Job job = new Job(new JobSettings(
                        connection.properties(), connection.prefix(), 1, false, null, stages(), JobTiming.DEFAULT));
                try (WebView web =
                        new WebView(job, new PrometheusRegistry(), access, requireNonNullElse(http.port(), 0))) {
                    web.start(connection);
                    show(job, connection, new DemoView(web.url()), stop);
                }
            }
        } finally {
            PathUtils.deleteDirectory(dataDir);
        }
        return ExitCode.OK;
    }

    private void show(Job job, Connection connection, DemoView view, StopSignal stop)
            throws IOException, InterruptedException, ExecutionException {
        FutureTask<Void> jobDone = inBackground("demo-job", job::run);
        FutureTask<Void> heapsDone = inBackground("demo-heaps", () -> {
            try (LivePublisher publisher = new LivePublisher(connection.properties(), connection.name(Topic.EVENTS))) {
                Heaps.run(HEAPS, publisher, stop::isRaised);
            }
        });
        try (TopicReader results =
                new TopicReader(connection, List.of(Topic.WINDOWS, Topic.RUNS, Topic.ALERTS), true, false)) {
            long startNanos = System.nanoTime();
            while (!stop.isRaised() && !jobDone.isDone() && !heapsDone.isDone() && isWithin(length, startNanos)) {
                view.show(results.poll());
            }
            stop.raise();
            heapsDone.get();
            long stopNanos = System.nanoTime();
            while (view.endedRuns() < HEAPS.size() && !jobDone.isDone() && isWithin(LAST_RESULTS_DEADLINE, stopNanos)) {
                view.show(results.poll());
            }
        } finally {
            stop.raise();
            job.stop();
            jobDone.get();
        }
        view.printSummary();
    }

    private static boolean isWithin(@Nullable Duration limit, long sinceNanos) {
        return limit == null || System.nanoTime() - sinceNanos < limit.toNanos();
    }

    private interface Task {
        void run() throws InterruptedException;
    }

    private static FutureTask<Void> inBackground(String name, Task task) {
        FutureTask<Void> future = new FutureTask<>(() -> {
            task.run();
            return null;
        });
        new Thread(future, name).start();
        return future;
    }
}
