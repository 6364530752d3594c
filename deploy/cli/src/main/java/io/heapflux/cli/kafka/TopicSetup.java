package io.heapflux.cli.kafka;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Finds the topics of a prefix, creates the missing ones, and checks the rights on those that a command uses. */
final class TopicSetup {
    private static final Duration SPREAD_DEADLINE = Duration.ofSeconds(8);
    private static final long SPREAD_POLL_MS = 20;

    private final Admin admin;
    private final Connection connection;
    private final TopicUse use;
    private final Map<Topic<?>, TopicDescription> found = new HashMap<>();

    TopicSetup(Admin admin, Connection connection, TopicUse use) {
        this.admin = admin;
        this.connection = connection;
        this.use = use;
    }

    /** Returns the topics that exist and may be seen, which include all that the command needs. */
    Map<Topic<?>, TopicDescription> run(TopicLayout layout)
            throws IOException, ExecutionException, InterruptedException {
        List<Topic<?>> missing = describe(Topic.ALL);
        if (!missing.isEmpty() && use.createsMissing()) {
            Map<Topic<?>, Integer> partitions = new HashMap<>();
            found.forEach((topic, description) ->
                    partitions.put(topic, description.partitions().size()));
            awaitSpread(new TopicCreation(admin, connection, use).run(missing, layout, partitions));
        }
        for (Topic<?> topic : use.read()) {
            require(topic, AclOperation.READ, "read");
        }
        for (Topic<?> topic : use.written()) {
            require(topic, AclOperation.WRITE, "write to");
        }
        return found;
    }

    /** Returns the topics that do not exist. Asking by name needs no right to list the others. */
    private List<Topic<?>> describe(List<Topic<?>> topics)
            throws IOException, ExecutionException, InterruptedException {
        List<String> names = topics.stream().map(connection::name).toList();
        Map<String, ? extends Future<TopicDescription>> answers = admin.describeTopics(
                        names, new DescribeTopicsOptions().includeAuthorizedOperations(true))
                .topicNameValues();
        List<Topic<?>> missing = new ArrayList<>();
        for (Topic<?> topic : topics) {
            try {
                found.put(
                        topic,
                        requireNonNull(answers.get(connection.name(topic))).get());
            } catch (ExecutionException e) {
                if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                    missing.add(topic);
                } else if (!(e.getCause() instanceof TopicAuthorizationException)) {
                    throw e;
                } else if (use.needs(topic)) {
                    throw noRight(use.written().contains(topic) ? "write to" : "read", topic);
                }
            }
        }
        return missing;
    }

    /** The controller answers before the brokers have heard of a new topic. */
    private void awaitSpread(List<Topic<?>> created) throws IOException, ExecutionException, InterruptedException {
        long deadline = System.nanoTime() + SPREAD_DEADLINE.toNanos();
        List<Topic<?>> unseen = created;
        while (!unseen.isEmpty() && System.nanoTime() - deadline < 0) {
            Thread.sleep(SPREAD_POLL_MS);
            unseen = describe(unseen);
        }
    }

    /** A live publisher never fails, so without this it would lose every event. */
    private void require(Topic<?> topic, AclOperation operation, String verb) throws IOException {
        TopicDescription description = found.get(topic);
        if (description == null) {
            throw new IOException(connection.name(topic) + " does not exist. Check --prefix");
        }
        if (isDenied(description, operation)) {
            throw noRight(verb, topic);
        }
    }

    /** A broker that does not even list the right that was just used does not report rights. */
    static boolean isDenied(TopicDescription topic, AclOperation operation) {
        Set<AclOperation> rights = topic.authorizedOperations();
        return rights != null && rights.contains(AclOperation.DESCRIBE) && !rights.contains(operation);
    }

    private IOException noRight(String verb, Topic<?> topic) {
        return new IOException("this Kafka user has no right to " + verb + " " + connection.name(topic));
    }
}
