package io.heapflux.cli;

import io.heapflux.cli.collect.JvmCollector;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.readers.ReadOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "collect", description = "Follow GC logs, or attach to a JVM, and send the events to Kafka.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CollectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--pid", paramLabel = "N", required = true, description = "A running HotSpot JVM to attach to.")
    private long pid;

    @Mixin
    private NameOptions names;

    @Mixin
    private KafkaOptions kafka;

    @Override
    public Integer call() throws IOException, InterruptedException {
        names.check(command);
        ReadOptions options = new ReadOptions(names.service, names.instance, names.labels, null);
        JvmCollector.run(pid, options, kafka.connect(TopicUse.PUBLISHING), StopSignal.install());
        return ExitCode.OK;
    }
}
