package io.heapflux.cli;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.concurrent.Callable;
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
    @Spec
    private CommandSpec command;

    @Mixin
    private KafkaOptions kafka;

    @Option(names = "--until-caught-up", description = "Exit once all input that is there now has been processed.")
    private boolean untilCaughtUp;

    @Option(names = "--lanes", paramLabel = "N", description = "Threads that process partitions (default: one a core).")
    private int lanes = Runtime.getRuntime().availableProcessors();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Usage.requireRange(command, "--lanes", lanes, 1, 1000);
        Connection connection = kafka.connect();
        Job job = new Job(new JobSettings(connection.properties(), connection.prefix(), lanes, untilCaughtUp));
        StopSignal.install().onStop(job::stop);
        Streams.tell("processing " + connection.name(Topic.EVENTS) + (untilCaughtUp ? "." : ". Ctrl-C stops it."));
        job.run();
        long deadLetters = job.counters().deadLetters();
        Streams.tell("processed " + job.counters().records() + " records"
                + (deadLetters == 0
                        ? "."
                        : ", and sent " + deadLetters + " to " + connection.name(Topic.DEAD_LETTERS) + "."));
        return ExitCode.OK;
    }
}
