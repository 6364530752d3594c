package io.heapflux.bench.rig;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** What the brokers say of the job's topics, groups and transactions. */
public final class ClusterView implements AutoCloseable {
    private static final Set<TransactionState> SETTLED =
            Set.of(TransactionState.EMPTY, TransactionState.COMPLETE_COMMIT, TransactionState.COMPLETE_ABORT);

    private final Connection kafka;
    private final Admin admin;

    public ClusterView(Connection kafka) {
        this.kafka = kafka;
        Map<String, Object> config = new HashMap<>(kafka.properties());
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 5000);
        admin = Admin.create(config);
    }

    public void configure(Topic<?> topic, String name, long value) throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, kafka.name(topic));
        var change = new AlterConfigOp(new ConfigEntry(name, Long.toString(value)), AlterConfigOp.OpType.SET);
        Wait.until("a change to " + resource.name(), () -> {
            admin.incrementalAlterConfigs(Map.of(resource, List.of(change)))
                    .all()
                    .get();
            return true;
        });
    }

    /** Returns whether every partition, Kafka's own included, has this many copies in sync. */
    public boolean hasCopiesInSync(int copies) throws ExecutionException, InterruptedException {
        Set<String> topics = admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get();
        return admin.describeTopics(topics).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .allMatch(partition -> partition.isr().size() == copies);
    }

    /** Gives a broker that has come back its share of the leaders, so that losing it hurts again. */
    public void balanceLeaders() throws ExecutionException, InterruptedException {
        admin.electLeaders(ElectionType.PREFERRED, null).partitions().get();
    }

    public List<MemberDescription> members() throws ExecutionException, InterruptedException {
        List<String> groups = admin.listGroups().all().get().stream()
                .map(GroupListing::groupId)
                .toList();
        return admin.describeConsumerGroups(groups).all().get().values().stream()
                .flatMap(group -> group.members().stream())
                .toList();
    }

    /** Returns each transaction that has not ended, and each partition whose readers one holds up. */
    public List<String> openTransactions() throws ExecutionException, InterruptedException {
        List<String> open = new ArrayList<>();
        for (TransactionListing transaction : admin.listTransactions().all().get()) {
            if (!SETTLED.contains(transaction.state())) {
                open.add(transaction.transactionalId() + " is " + transaction.state());
            }
        }
        Map<TopicPartition, Long> stable = endOffsets(Topic.ALL, IsolationLevel.READ_COMMITTED);
        endOffsets(Topic.ALL, IsolationLevel.READ_UNCOMMITTED).forEach((partition, end) -> {
            if (!end.equals(stable.get(partition))) {
                open.add(partition + " is stable up to " + stable.get(partition) + " and ends at " + end);
            }
        });
        return open;
    }

    /** Returns whether the job's groups have committed these offsets. */
    public boolean hasCommitted(Map<TopicPartition, Long> offsets) throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> committed = new HashMap<>();
        for (GroupListing group : admin.listGroups().all().get()) {
            admin.listConsumerGroupOffsets(group.groupId())
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .forEach((partition, found) -> committed.put(partition, found == null ? 0 : found.offset()));
        }
        return offsets.entrySet().stream().allMatch(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
    }

    public Map<TopicPartition, Long> endOffsets(List<Topic<?>> topics, IsolationLevel isolation)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        admin.describeTopics(topics.stream().map(kafka::name).toList())
                .allTopicNames()
                .get()
                .forEach((name, topic) -> topic.partitions()
                        .forEach(each -> request.put(new TopicPartition(name, each.partition()), OffsetSpec.latest())));
        Map<TopicPartition, Long> ends = new HashMap<>();
        admin.listOffsets(request, new ListOffsetsOptions(isolation))
                .all()
                .get()
                .forEach((partition, found) -> ends.put(partition, found.offset()));
        return ends;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
