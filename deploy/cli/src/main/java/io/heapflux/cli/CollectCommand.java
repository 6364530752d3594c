package io.heapflux.cli;

import io.heapflux.cli.collect.LogCollector;
import io.heapflux.cli.collect.PipeCollector;
import io.heapflux.cli.collect.StateFolder;
import io.heapflux.cli.collect.Uplink;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.log.Fatal;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.AttachedJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "collect", description = "Follow GC logs, or attach to a JVM, and send the events to Kafka.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CollectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "GLOB",
            description = "Logs to follow, such as '/var/log/app/gc*.log', or - for standard input.")
    private List<String> globs = new ArrayList<>();

    @Option(
            names = "--pid",
            paramLabel = "N",
            description = "A running HotSpot JVM to attach to. It needs no GC flags.")
    private @Nullable Long pid;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Where to remember how far the logs were read (default: ~/.local/state/heapflux).")
    private @Nullable Path stateDir;

    @Mixin
    private NameOptions names;

    @Mixin
    private KafkaOptions kafka;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Usage.require(command, globs.isEmpty() != (pid == null), "Give either logs to follow or --pid");
        boolean stdin = globs.contains("-");
        Usage.require(command, !stdin || globs.size() == 1, "Give either - or files");
        names.check(command);
        ReadOptions options = new ReadOptions(names.service, names.instance, names.labels, null);
        StateFolder state = stateDir == null ? StateFolder.ofUser() : new StateFolder(stateDir);
        Fatal.watchThreads();
        StopSignal stop = StopSignal.install();
        try (Uplink uplink = new Uplink(kafka.connection(), kafka.layout(), stop)) {
            if (pid != null) {
                AttachedJvm.collect(
                        pid,
                        options,
                        new AttachedJvm.Outlet(uplink::offer, uplink::isDrained, Streams::tell),
                        stop::isRaised);
                uplink.finish();
            } else if (stdin) {
                new PipeCollector(options, state, uplink).run(System.in, stop);
            } else {
                LogCollector.run(globs, options, state, uplink, stop);
            }
        }
        return ExitCode.OK;
    }
}
