package io.heapflux.cli.kafka;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import io.heapflux.cli.io.Streams;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Holds the settings of existing topics against what the job's guarantee rests on. It changes none. */
final class TopicAudit {
    private static final List<Topic<?>> CHECKPOINTS = List.of(Topic.STATE, Topic.SERVICE_STATE);
    private static final List<Topic<?>> INPUTS = List.of(Topic.EVENTS, Topic.SERVICE_SHARES);

    private final List<String> refusals = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> acknowledgedByOne = new ArrayList<>();

    private TopicAudit() {}

    static void run(Admin admin, Connection connection, TopicLayout layout, Map<Topic<?>, TopicDescription> topics)
            throws IOException, ExecutionException, InterruptedException {
        Map<Topic<?>, ConfigResource> resources = new HashMap<>();
        Topic.ALL.forEach(
                topic -> resources.put(topic, new ConfigResource(ConfigResource.Type.TOPIC, connection.name(topic))));
        Map<ConfigResource, ? extends Future<Config>> answers =
                admin.describeConfigs(resources.values()).values();
        TopicAudit audit = new TopicAudit();
        List<String> unchecked = new ArrayList<>();
        for (Topic<?> topic : Topic.ALL) {
            try {
                Map<String, String> settings = new HashMap<>();
                requireNonNull(answers.get(resources.get(topic))).get().entries().stream()
                        .filter(entry -> entry.value() != null)
                        .forEach(entry -> settings.put(entry.name(), entry.value()));
                audit.check(topic, connection.name(topic), settings, layout);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof AuthorizationException) {
                    unchecked.add(connection.name(topic));
                } else if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                    throw e;
                }
            }
        }
        audit.checkReplicas(topics, Brokers.replicasWhenWhole(admin));
        if (!audit.refusals.isEmpty()) {
            throw new IOException(String.join(". ", audit.refusals));
        }
        audit.warnings.forEach(Streams::tell);
        if (!unchecked.isEmpty()) {
            Streams.tell("without the right DescribeConfigs, the settings of these topics go unchecked: "
                    + String.join(", ", unchecked) + ".");
        }
    }

    /** On a single broker nothing can be done better. */
    private void checkReplicas(Map<Topic<?>, TopicDescription> topics, int possible) {
        List<String> tooFew = topics.values().stream()
                .filter(topic -> topic.partitions().stream()
                        .anyMatch(partition -> partition.replicas().size() < possible))
                .map(TopicDescription::name)
                .sorted()
                .toList();
        if (!tooFew.isEmpty()) {
            warnings.add(
                    "warning: these topics have fewer than the " + possible + " replicas that the cluster can hold: "
                            + String.join(", ", tooFew) + ". Add replicas with kafka-reassign-partitions.sh.");
        }
        if (possible > 1 && !acknowledgedByOne.isEmpty()) {
            warnings.add("warning: these topics have " + MIN_IN_SYNC_REPLICAS_CONFIG
                    + "=1, so the loss of one broker can lose committed records: "
                    + String.join(", ", acknowledgedByOne)
                    + ". Once they have 3 replicas, set it to 2 with kafka-configs.sh.");
        }
    }

    private void check(Topic<?> topic, String name, Map<String, String> settings, TopicLayout layout) {
        String policy = settings.getOrDefault(CLEANUP_POLICY_CONFIG, "delete");
        String hasPolicy = name + " has " + CLEANUP_POLICY_CONFIG + "=" + policy;
        boolean compacts = policy.contains("compact");
        boolean deletes = policy.contains("delete");
        if (CHECKPOINTS.contains(topic) && (deletes || !compacts)) {
            refusals.add(hasPolicy + ", but checkpoints must be compacted and never expire. Set it to compact");
        } else if (INPUTS.contains(topic) && compacts) {
            refusals.add(hasPolicy + ", which deletes all but a key's last record, even unread. Set it to delete");
        } else if (topic.equals(Topic.DEAD_LETTERS) && compacts) {
            refusals.add(hasPolicy + ", so one record without a key would stop the job. Set it to delete");
        } else if (!topic.compacted() && compacts) {
            warnings.add(hasPolicy + ", so it keeps only the last result of each key.");
        } else if (topic.equals(Topic.SCHEMAS) && deletes) {
            warnings.add(hasPolicy + ", so other versions' records become unreadable when their schemas expire.");
        }
        if (Boolean.parseBoolean(settings.get(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG))) {
            refusals.add(name + " has " + UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG
                    + "=true, which can lose committed records. Set it to false");
        }
        if ("1".equals(settings.get(MIN_IN_SYNC_REPLICAS_CONFIG))) {
            acknowledgedByOne.add(name);
        }
        Long configured = layout.retentionMs().get(topic.suffix());
        String actual = deletes ? settings.get(RETENTION_MS_CONFIG) : "-1";
        if (configured != null && !configured.toString().equals(actual)) {
            warnings.add(name + " already exists with another retention than the configured " + configured
                    + " ms, and keeps it. Change it with kafka-configs.sh.");
        }
    }
}
