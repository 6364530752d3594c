package io.heapflux.cli;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that talks to Kafka. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KafkaOptions {
    private static final Pattern ADDRESS = Pattern.compile("\\s*[^\\s,]+:\\d{1,5}\\s*");
    private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9._-]{0,200}");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--bootstrap", paramLabel = "HOST:PORT", description = "Kafka brokers, comma-separated.")
    private @Nullable String bootstrap;

    @Option(
            names = "--prefix",
            paramLabel = "TEXT",
            description = "The start of every topic name (default: ${DEFAULT-VALUE}).")
    private String prefix = Topic.DEFAULT_PREFIX;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "Partitions of the topics that do not exist yet (default: ${DEFAULT-VALUE}).")
    private int partitions = Connection.DEFAULT_PARTITIONS;

    boolean isGiven() {
        return bootstrap != null;
    }

    /** Reaches the cluster and creates the missing topics. */
    Connection connect() throws IOException, InterruptedException {
        String servers = bootstrap == null ? "" : bootstrap;
        Usage.require(command, isGiven(), "Missing required option: '--bootstrap=HOST:PORT'");
        for (String address : servers.split(",", -1)) {
            Usage.require(
                    command, ADDRESS.matcher(address).matches(), "--bootstrap takes HOST:PORT, not '" + address + "'");
        }
        Usage.require(
                command, PREFIX.matcher(prefix).matches(), "--prefix may hold only letters, digits, '.', '_' and '-'");
        Usage.requireRange(command, "--partitions", partitions, 1, 1000);
        return Connection.open(servers, prefix, partitions);
    }
}
