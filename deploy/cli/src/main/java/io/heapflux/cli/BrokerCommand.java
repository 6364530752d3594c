package io.heapflux.cli;

import io.heapflux.broker.EmbeddedBroker;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "broker",
        description = "Run a single-node Kafka on loopback, until Ctrl-C. Prints its address when ready.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class BrokerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--port", paramLabel = "N", description = "0 picks a free one (default: ${DEFAULT-VALUE}).")
    private int port = 9092;

    @Option(names = "--data-dir", paramLabel = "DIR", required = true, description = "Where it keeps its topics.")
    private Path dataDir;

    static void requireBrokerJars() throws IOException {
        if (BrokerCommand.class.getResource("/io/heapflux/broker/EmbeddedBroker.class") == null) {
            throw new IOException(
                    "the image has no Kafka broker. Run 'demo' and 'broker' from the archive or a checkout");
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Usage.requireRange(command, "--port", port, 0, 65_535);
        requireBrokerJars();
        StopSignal stop = StopSignal.install();
        try (EmbeddedBroker broker = EmbeddedBroker.start(port, dataDir)) {
            Streams.tell("the broker is ready on " + broker.bootstrap() + ". Ctrl-C stops it.");
            Streams.printLine(broker.bootstrap());
            stop.await();
        }
        return ExitCode.OK;
    }
}
