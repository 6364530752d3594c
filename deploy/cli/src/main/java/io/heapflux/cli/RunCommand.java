package io.heapflux.cli;

import io.heapflux.cli.config.Config;
import io.heapflux.cli.http.Access;
import io.heapflux.cli.http.WebView;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.log.Fatal;
import io.heapflux.cli.notify.Notifier;
import io.heapflux.cli.notify.NotifyOptions;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.schemas.Topic;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run the stream job: from events to windows, run summaries and alerts, exactly once.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
    /** Longer than the job gives its lanes, and shorter than the 10 s that Docker gives a container. */
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(7);

    @Spec
    private CommandSpec command;

    @Mixin
    private KafkaOptions kafka;

    @Option(names = "--until-caught-up", description = "Exit once all input that is there now has been processed.")
    private boolean untilCaughtUp;

    @Option(names = "--lanes", paramLabel = "N", description = "Threads that process partitions (default: one a core).")
    private int lanes = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--member-id",
            paramLabel = "NAME",
            description = "A lasting name of this worker alone. A quick restart under it keeps its partitions.")
    private @Nullable String memberId;

    @Mixin
    private HttpOptions http;

    @Mixin
    private NotifyOptions notifications;

    private volatile boolean jobStarted;

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        Fatal.watchThreads();
        Access access = http.access(command);
        Integer httpPort = http.port();
        PrometheusRegistry registry = new PrometheusRegistry();
        StopSignal stop = StopSignal.install();
        stop.onStop(this::exitInTime);
        Connection connection = kafka.connection();
        Config config = kafka.config();
        Job job = new Job(new JobSettings(
                connection.properties(),
                connection.prefix(),
                lanes,
                untilCaughtUp,
                memberId,
                config.stages(),
                config.timing(),
                connection.registry()));
        try (Notifier notifier = notifications.notifier(registry);
                WebView server = httpPort == null ? null : new WebView(job, registry, access, httpPort)) {
            if (server != null) {
                Streams.tell("serving the dashboard, /healthz, /readyz and /metrics on " + server.url());
            }
            connection.prepare(TopicUse.JOB, kafka.layout());
            Fatal.watchAdminClients();
            notifier.start(connection);
            if (server != null) {
                server.start(connection);
            }
            jobStarted = true;
            stop.onStop(job::stop);
            Streams.tell("processing " + connection.name(Topic.EVENTS) + (untilCaughtUp ? "." : ". Ctrl-C stops it."));
            job.run();
        } catch (KafkaException e) {
            if (!stop.isRaised()) {
                throw e;
            }
            Streams.tell("stopped without a last commit: " + e.getMessage());
        }
        Streams.tell(outcome(job, connection));
        return ExitCode.OK;
    }

    private void checkOptions() {
        Usage.requireRange(command, "--lanes", lanes, 1, 1000);
        Usage.require(
                command,
                http.port() != null || !command.commandLine().getParseResult().hasMatchedOption("--http-host"),
                "--http-host needs --http-port");
        Usage.require(
                command,
                memberId == null || (!memberId.isEmpty() && Config.isPrefix(memberId)),
                "--member-id " + Config.PREFIX_RULE);
    }

    /** Exiting at any moment is safe: the next owner redoes what was not committed. */
    private void exitInTime() {
        if (!jobStarted) {
            System.exit(ExitCode.OK);
        }
        CompletableFuture.delayedExecutor(STOP_DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    Streams.tell("stopped without a last commit, because Kafka did not answer.");
                    System.exit(ExitCode.OK);
                });
    }

    static String outcome(Job job, Connection connection) {
        long deadLetters = job.counters().deadLetters();
        return "processed " + job.counters().records() + " records"
                + (deadLetters == 0
                        ? "."
                        : ", and sent " + deadLetters + " to " + connection.name(Topic.DEAD_LETTERS) + ".");
    }
}
