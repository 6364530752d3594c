package io.heapflux.cli;

import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Applies the limits that a managed Kafka documents, chosen by the prefix of the topic's name. */
public final class ManagedPolicy implements CreateTopicPolicy {
    private static final Set<String> OF_MSK_SERVERLESS = Set.of(
            "cleanup.policy",
            "compression.type",
            "max.message.bytes",
            "message.timestamp.difference.max.ms",
            "message.timestamp.type",
            "retention.bytes",
            "retention.ms");

    @Override
    public void validate(RequestMetadata request) {
        Map<String, String> settings = request.configs();
        switch (request.topic().substring(0, request.topic().indexOf('.') + 1)) {
            case "confluent." -> {
                require(request.replicationFactor() == 3, "three replicas are required");
                require(number(settings, "segment.bytes", 100 << 20) >= 50 << 20, "segment.bytes is too low");
                require(number(settings, "max.message.bytes", 0) <= 8 << 20, "max.message.bytes is too high");
                require(
                        !settings.containsKey("unclean.leader.election.enable"),
                        "unclean.leader.election.enable cannot be set");
            }
            case "msk." -> {
                require(OF_MSK_SERVERLESS.containsAll(settings.keySet()), "a setting is not supported");
                require(number(settings, "max.message.bytes", 0) <= 8 << 20, "a setting is too high");
            }
            case "brief." -> require(number(settings, "retention.ms", 0) <= 3_600_000, "records are kept too long");
            default -> {}
        }
    }

    private static long number(Map<String, String> settings, String name, long absent) {
        return settings.containsKey(name) ? Long.parseLong(settings.get(name)) : absent;
    }

    private static void require(boolean holds, String reason) {
        if (!holds) {
            throw new PolicyViolationException(reason);
        }
    }

    @Override
    public void configure(Map<String, ?> brokerSettings) {}

    @Override
    public void close() {}
}
