package io.heapflux.cli.kafka;

import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;

/** A cluster that has answered, and on which every topic exists. */
public record Connection(Map<String, String> properties, String prefix) {
    public static final int DEFAULT_PARTITIONS = 6;

    /** The exception's message is written for the user. */
    public static Connection open(String bootstrap, String prefix, int partitions)
            throws IOException, InterruptedException {
        Connection connection = new Connection(Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap), prefix);
        TopicSetup.createMissing(connection, partitions);
        return connection;
    }

    public String name(Topic<?> topic) {
        return topic.name(prefix);
    }

    String bootstrap() {
        return properties.getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "");
    }
}
