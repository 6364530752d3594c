package io.heapflux.cli.group;

import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;

/**
 * What a consumer group reads, and what for.
 *
 * @param purpose ends the group's name, and names it in messages
 * @param lookBack the topics, and how far back a new group begins in each
 * @param assignor one that takes all partitions away at a rebalance
 */
public record Group(
        String purpose,
        Map<Topic<?>, Duration> lookBack,
        Class<? extends ConsumerPartitionAssignor> assignor,
        Supplier<Share> shares) {}
