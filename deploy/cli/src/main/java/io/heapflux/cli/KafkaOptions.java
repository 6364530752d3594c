package io.heapflux.cli;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;

import io.heapflux.cli.config.Config;
import io.heapflux.cli.config.ConfigFile;
import io.heapflux.cli.kafka.ClientProperties;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.RegistrySettings;
import io.heapflux.cli.kafka.Secrets;
import io.heapflux.cli.kafka.TokenSources;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that talks to Kafka. The command line beats both files. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KafkaOptions {
    private static final Pattern ADDRESS = Pattern.compile("\\s*[^\\s,=@]+:\\d{1,5}\\s*");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--bootstrap", paramLabel = "HOST:PORT", description = "Kafka brokers, comma-separated.")
    private @Nullable String bootstrap;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "Kafka client properties, as for TLS and SASL. HEAPFLUX_KAFKA_<PROPERTY> variables beat it.")
    private @Nullable Path propertiesFile;

    @Option(
            names = "--schema-registry",
            paramLabel = "URL",
            description = "Register and resolve schemas here, and write Confluent framing.")
    private @Nullable String registryUrl;

    @Option(
            names = "--schema-registry-auth-file",
            paramLabel = "FILE",
            description =
                    "Holds USER:PASSWORD or Bearer TOKEN. " + RegistrySettings.AUTH_VARIABLE + " can hold it instead.")
    private @Nullable Path registryAuthFile;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "heapflux's YAML file: thresholds, rolling spans, prefix and retention.")
    private @Nullable Path configFile;

    @Option(
            names = "--prefix",
            paramLabel = "TEXT",
            description = "The start of every topic name (default: " + Topic.DEFAULT_PREFIX + ").")
    private @Nullable String prefix;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "Partitions of the topics that do not exist yet (default: ${DEFAULT-VALUE}).")
    private int partitions = Connection.DEFAULT_PARTITIONS;

    private @Nullable Config config;

    /** The environment does not count: it must not turn an offline command into one that publishes. */
    boolean isGiven() {
        return bootstrap != null || propertiesFile != null;
    }

    boolean isInEnvironment() {
        return System.getenv("HEAPFLUX_KAFKA_BOOTSTRAP_SERVERS") != null;
    }

    Config config() throws IOException {
        if (config == null) {
            config = configFile == null ? Config.DEFAULT : ConfigFile.read(configFile);
        }
        return config;
    }

    /** Reaches the cluster, and makes its topics ready for this use. */
    Connection connect(TopicUse use) throws IOException, InterruptedException {
        Connection connection = connection();
        connection.prepare(use, layout());
        return connection;
    }

    /** Checks the options and files, and does not yet reach the cluster. */
    Connection connection() throws IOException {
        Usage.require(command, prefix == null || Config.isPrefix(prefix), "--prefix " + Config.PREFIX_RULE);
        Usage.requireRange(command, "--partitions", partitions, 1, 1000);
        String configuredPrefix = config().prefix();
        Map<String, String> properties = new HashMap<>(ClientProperties.load(propertiesFile, System.getenv()));
        if (bootstrap != null) {
            properties.put(BOOTSTRAP_SERVERS_CONFIG, bootstrap);
        }
        String servers = properties.getOrDefault(BOOTSTRAP_SERVERS_CONFIG, "");
        Usage.require(
                command, !servers.isEmpty(), "Give --bootstrap=HOST:PORT, or bootstrap.servers in --kafka-config");
        for (String address : servers.split(",", -1)) {
            Usage.require(
                    command,
                    ADDRESS.matcher(address).matches(),
                    (bootstrap == null ? BOOTSTRAP_SERVERS_CONFIG : "--bootstrap") + " takes HOST:PORT, not '"
                            + Secrets.hide(address, properties) + "'");
        }
        TokenSources.allow(properties);
        return new Connection(Map.copyOf(properties), prefix == null ? configuredPrefix : prefix, registry());
    }

    private @Nullable SchemaRegistry registry() throws IOException {
        if (registryUrl == null || registryUrl.isEmpty()) {
            Usage.require(command, registryAuthFile == null, "--schema-registry-auth-file needs --schema-registry");
            return null;
        }
        URI url = RegistrySettings.url(registryUrl);
        Usage.require(
                command,
                url != null,
                "--schema-registry takes one http:// or https:// URL with no query. Credentials go into"
                        + " --schema-registry-auth-file or " + RegistrySettings.AUTH_VARIABLE);
        return RegistrySettings.open(Objects.requireNonNull(url), registryAuthFile, System.getenv());
    }

    TopicLayout layout() throws IOException {
        return new TopicLayout(partitions, config().retentionMs());
    }
}
