package io.heapflux.cli.kafka;

import static java.util.Objects.requireNonNull;

import io.heapflux.cli.io.Streams;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates topics with as much of their layout as the cluster allows. */
final class TopicCreation {
    private final Admin admin;
    private final Connection connection;
    private final TopicUse use;
    private final List<Topic<?>> created = new ArrayList<>();
    private final Set<String> settingsLeftOut = new TreeSet<>();
    /** Only of the topics that the command needs. */
    private final Map<Topic<?>, Throwable> refusals = new LinkedHashMap<>();

    TopicCreation(Admin admin, Connection connection, TopicUse use) {
        this.admin = admin;
        this.connection = connection;
        this.use = use;
    }

    /** Returns the topics that now exist. The partition counts are those of the topics that existed before. */
    List<Topic<?>> run(List<Topic<?>> missing, TopicLayout layout, Map<Topic<?>, Integer> partitions)
            throws IOException, ExecutionException, InterruptedException {
        int leastReplicas = Brokers.replicasWhenWhole(admin);
        Map<Topic<?>, TopicRequest> requests = new LinkedHashMap<>();
        missing.forEach(topic -> requests.put(
                topic,
                new TopicRequest(
                        replicas -> layout.newTopic(connection.prefix(), topic, partitions, replicas), leastReplicas)));
        while (!requests.isEmpty()) {
            ask(requests);
        }
        if (!refusals.isEmpty()) {
            List<String> options = refusals.keySet().stream()
                    .map(topic -> layout.newTopic(connection.prefix(), topic, partitions, leastReplicas))
                    .map(TopicLayout::asOptions)
                    .toList();
            throw failure(options, leastReplicas);
        }
        if (!settingsLeftOut.isEmpty()) {
            Streams.tell("the cluster refuses some topic settings, so new topics have its own values for "
                    + String.join(", ", settingsLeftOut) + ".");
        }
        return created;
    }

    /** Leaves in the map the requests that have stepped down and are to be made again. */
    private void ask(Map<Topic<?>, TopicRequest> requests) throws ExecutionException, InterruptedException {
        Map<String, ? extends Future<Void>> answers = admin.createTopics(
                        requests.values().stream().map(TopicRequest::current).toList())
                .values();
        for (Topic<?> topic : List.copyOf(requests.keySet())) {
            TopicRequest request = requireNonNull(requests.get(topic));
            try {
                requireNonNull(answers.get(connection.name(topic))).get();
                created.add(topic);
                settingsLeftOut.addAll(request.settingsLeftOut());
            } catch (ExecutionException e) {
                Throwable refusal = requireNonNull(e.getCause());
                if (refusal instanceof TopicExistsException) {
                    // Another command started at the same moment.
                    created.add(topic);
                } else if (refusal instanceof TimeoutException) {
                    throw e;
                } else if (stepDown(request, refusal)) {
                    continue;
                } else if (use.needs(topic)) {
                    refusals.put(topic, refusal);
                }
            }
            requests.remove(topic);
        }
    }

    /** In Kafka's hierarchy, a missing right and too many replicas are both invalid configurations. */
    private static boolean stepDown(TopicRequest request, Throwable refusal) {
        if (refusal instanceof InvalidReplicationFactorException) {
            return request.askForFewerReplicas();
        }
        boolean ofPolicy = refusal instanceof PolicyViolationException
                || refusal instanceof InvalidRequestException
                || (refusal instanceof InvalidConfigurationException && !(refusal instanceof AuthorizationException));
        return ofPolicy
                && (request.askForFewerSettings(String.valueOf(refusal.getMessage())) || request.askForFewerReplicas());
    }

    /** The options are advice only where the cluster has refused the user, and none of their values. */
    private IOException failure(List<String> options, int replicas) {
        for (Map.Entry<Topic<?>, Throwable> refusal : refusals.entrySet()) {
            String problem = "cannot create " + connection.name(refusal.getKey());
            String reason = " (" + refusal.getValue().getMessage() + "). ";
            if (refusal.getValue() instanceof InvalidReplicationFactorException) {
                return new UnreachableException(problem + " with the " + replicas
                        + " replicas that the cluster is set up for" + reason
                        + "Start the missing brokers. If there are no more, lower the brokers'"
                        + " offsets.topic.replication.factor and default.replication.factor");
            }
            if (!(refusal.getValue() instanceof AuthorizationException)) {
                return new IOException(problem + ", even with only its essential settings" + reason
                        + "Change --partitions, --prefix or the retention in --config to suit the cluster,"
                        + " or ask its owner to allow the topic");
            }
        }
        return new IOException("cannot create missing topics (this user has no right to). Of their settings only"
                + " cleanup.policy is essential. Create each with kafka-topics.sh --create and: "
                + String.join(" ; ", options));
    }
}
