package io.heapflux.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.cli.io.EventFile;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.engine.workload.Workload;
import io.heapflux.engine.workload.WorkloadSettings;
import io.heapflux.publisher.LivePublisher;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "engine", description = "Run a workload on the heap engine, and send its events to Kafka or a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EngineCommand implements Callable<Integer> {
    private static final Duration FAST_FORWARD_LENGTH = Duration.ofMinutes(5);

    @Spec
    private CommandSpec command;

    @Option(
            names = "--workload",
            paramLabel = "NAME",
            required = true,
            completionCandidates = WorkloadNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private String workloadName;

    @Option(names = "--heaps", paramLabel = "N", description = "How many heaps run it (default: ${DEFAULT-VALUE}).")
    private int heaps = 1;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The first heap's seed; the next has N+1 (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description =
                    "How long, in the heap's own time, such as 5m (default: until Ctrl-C, or 5m with --fast-forward).")
    private @Nullable Duration length;

    @Option(names = "--fast-forward", description = "Skip the workload's waiting, but not its work.")
    private boolean fastForward;

    @Mixin
    private NameOptions names;

    @Mixin
    private OutOptions out;

    @Mixin
    private KafkaOptions kafka;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Usage.require(
                command,
                out.isGiven() ? !kafka.isGiven() : (kafka.isGiven() || kafka.isInEnvironment()),
                "Give either --bootstrap or --out");
        Usage.requireRange(command, "--heaps", heaps, 1, 10_000);
        names.check(command);
        List<WorkloadSettings> settings = settings();
        if (out.isGiven()) {
            writeFile(settings);
        } else {
            publish(settings);
        }
        return ExitCode.OK;
    }

    private List<WorkloadSettings> settings() {
        List<Workload> matches = Arrays.stream(Workload.values())
                .filter(workload -> workload.label().equals(workloadName))
                .toList();
        Usage.require(
                command,
                !matches.isEmpty(),
                "--workload is one of " + String.join(", ", new WorkloadNames()) + ", not '" + workloadName + "'");
        return IntStream.range(0, heaps)
                .mapToObj(i -> new WorkloadSettings(
                        matches.get(0),
                        seed + i,
                        requireNonNullElse(names.service, workloadName),
                        heaps == 1 && names.instance != null
                                ? names.instance
                                : requireNonNullElse(names.instance, "heap") + "-" + (i + 1),
                        names.labels,
                        length == null && fastForward ? FAST_FORWARD_LENGTH : length,
                        fastForward,
                        Duration.ZERO))
                .toList();
    }

    private void writeFile(List<WorkloadSettings> settings) throws IOException, InterruptedException {
        try (EventFile file = requireNonNull(out.openIfGiven())) {
            Heaps.run(
                    settings,
                    event -> {
                        // Whoever publishes the file later must page no one with it.
                        if (event.getStart() != null) {
                            event.getStart().setReprocessed(true);
                        }
                        file.accept(event);
                        file.flushIfDue();
                    },
                    StopSignal.install()::isRaised);
            Streams.tell(file.complete());
        }
    }

    private void publish(List<WorkloadSettings> settings) throws IOException, InterruptedException {
        Connection connection = kafka.connect(TopicUse.PUBLISHING);
        String topic = connection.name(Topic.EVENTS);
        LivePublisher publisher = new LivePublisher(topic);
        publisher.connect(connection.properties(), connection.eventEncoder());
        try (publisher) {
            Streams.tell("publishing to " + topic + (length == null && !fastForward ? ". Ctrl-C stops it." : "."));
            Heaps.run(settings, publisher, StopSignal.install()::isRaised);
        }
        if (publisher.undelivered() > 0) {
            Exception refusal = publisher.refusal();
            throw new IOException(publisher.undelivered() + " events were lost"
                    + (refusal == null ? ", because the broker was slow or absent" : ": " + refusal.getMessage()));
        }
    }

    static final class WorkloadNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Workload.values()).map(Workload::label).iterator();
        }
    }
}
