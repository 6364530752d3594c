package io.heapflux.cli.kafka;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Tells how large a cluster is meant to be, which the brokers that are up now do not. */
final class Brokers {
    private Brokers() {}

    /** Returns how many replicas the cluster is known to have room for when it is whole, up to full replication. */
    static int replicasWhenWhole(Admin admin) throws ExecutionException, InterruptedException {
        Collection<Node> live = admin.describeCluster().nodes().get();
        if (live.size() >= TopicLayout.FULL_REPLICATION) {
            return TopicLayout.FULL_REPLICATION;
        }
        int known = Math.max(live.size(), registered(admin));
        for (Node broker : live) {
            known = Math.max(known, configuredReplicas(admin, broker));
        }
        return Math.max(1, Math.min(TopicLayout.FULL_REPLICATION, known));
    }

    /** From Kafka 4.0 on, a cluster can list the brokers that are down. */
    private static int registered(Admin admin) throws ExecutionException, InterruptedException {
        try {
            return admin.describeCluster(new DescribeClusterOptions().includeFencedBrokers(true))
                    .nodes()
                    .get()
                    .size();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnsupportedVersionException) {
                return 0;
            }
            throw e;
        }
    }

    /** The only sign of a broker that has never started, and of any that is down under ZooKeeper. */
    private static int configuredReplicas(Admin admin, Node broker) throws ExecutionException, InterruptedException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
        Collection<Config> configs;
        try {
            configs = admin.describeConfigs(List.of(resource)).all().get().values();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw e;
            }
            // It takes a right on the cluster, which no command asks for.
            return 0;
        }
        return configs.stream()
                .flatMap(config -> Stream.of("offsets.topic.replication.factor", "default.replication.factor")
                        .map(config::get))
                .filter(Objects::nonNull)
                .map(ConfigEntry::value)
                .filter(value -> value != null && value.matches("\\d{1,5}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
    }
}
