package io.heapflux.pipeline.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** A consumer of the simulated cluster. Without a group it is assigned by hand. */
final class SimulatedConsumer extends MockConsumer<byte[], ByteBuffer> {
    private record OffsetFetch(
            Set<TopicPartition> partitions, Map<TopicPartition, OffsetAndMetadata> answer, long arrivesMs) {}

    private final SimulatedLog log;
    private final SimulatedGroup group;
    private final Faults faults;
    private final Map<TopicPartition, Long> positions = new LinkedHashMap<>();
    private final Set<TopicPartition> paused = new HashSet<>();
    private ConsumerRebalanceListener listener;
    private int generation = -1;
    private OffsetFetch pending;

    SimulatedConsumer(SimulatedLog log, SimulatedGroup group, Faults faults) {
        super("none");
        this.log = log;
        this.group = group;
        this.faults = faults;
    }

    boolean isCurrentMember() {
        return group.members.contains(this) && generation == group.generation;
    }

    @Override
    public synchronized void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
        this.listener = listener;
    }

    /** As Kafka hands it over: in the middle of a larger array. */
    static ConsumerRecord<byte[], ByteBuffer> asView(ConsumerRecord<byte[], byte[]> record) {
        byte[] value = record.value();
        ByteBuffer view = value == null
                ? null
                : ByteBuffer.allocate(value.length + 10).put(7, value).slice(7, value.length);
        return new ConsumerRecord<>(
                record.topic(),
                record.partition(),
                record.offset(),
                record.timestamp(),
                record.timestampType(),
                record.serializedKeySize(),
                record.serializedValueSize(),
                record.key(),
                view,
                record.headers(),
                record.leaderEpoch());
    }

    @Override
    public synchronized ConsumerRecords<byte[], ByteBuffer> poll(Duration timeout) {
        faults.maybeStrike();
        if (group != null) {
            rebalance();
        }
        Map<TopicPartition, List<ConsumerRecord<byte[], ByteBuffer>>> records = new LinkedHashMap<>();
        Map<TopicPartition, OffsetAndMetadata> next = new LinkedHashMap<>();
        positions.replaceAll((partition, from) -> {
            List<ConsumerRecord<byte[], byte[]>> read = new ArrayList<>();
            long to = paused.contains(partition) ? from : log.read(partition, from, faults.random.nextInt(40), read);
            if (to > from) {
                records.put(
                        partition, read.stream().map(SimulatedConsumer::asView).toList());
                next.put(partition, new OffsetAndMetadata(to));
            }
            return to;
        });
        return new ConsumerRecords<>(records, next);
    }

    private void rebalance() {
        if (!group.members.contains(this)) {
            if (!positions.isEmpty()) {
                listener.onPartitionsLost(assignment());
                positions.clear();
            }
            group.join(this);
        }
        generation = group.generation;
        List<TopicPartition> revoked = positions.keySet().stream()
                .filter(partition -> group.wanted.get(partition) != this)
                .toList();
        if (!revoked.isEmpty()) {
            listener.onPartitionsRevoked(revoked);
            revoked.forEach(positions::remove);
            revoked.forEach(partition -> group.owners.remove(partition, this));
        }
        // Being frozen in the callback may have cost it its membership.
        List<TopicPartition> assigned = SimulatedLog.partitionsOf(group.topic).stream()
                .filter(partition -> isCurrentMember()
                        && group.wanted.get(partition) == this
                        && group.owners.putIfAbsent(partition, this) == null)
                .toList();
        assigned.forEach(partition -> positions.put(partition, null));
        listener.onPartitionsAssigned(assigned);
    }

    @Override
    public synchronized Map<TopicPartition, OffsetAndMetadata> committed(
            Set<TopicPartition> partitions, Duration timeout) {
        faults.maybeStrike();
        // Kafka keeps a request that timed out, with the caller's own set, and uses it again for an equal set.
        if (pending == null || !pending.partitions.equals(partitions)) {
            if (log.open.stream()
                    .anyMatch(transaction -> !Collections.disjoint(transaction.offsets.keySet(), partitions))) {
                throw new TimeoutException("the offsets are not stable");
            }
            Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
            for (TopicPartition partition : partitions) {
                Long offset = log.committedOffsets.get(partition);
                offsets.put(partition, offset == null ? null : new OffsetAndMetadata(offset));
            }
            pending = new OffsetFetch(partitions, offsets, log.nowMs + faults.delayMs());
        }
        if (log.nowMs < pending.arrivesMs) {
            throw new TimeoutException("the answer is late");
        }
        Map<TopicPartition, OffsetAndMetadata> answer = pending.answer;
        pending = null;
        return answer;
    }

    @Override
    public synchronized void assign(Collection<TopicPartition> partitions) {
        positions.keySet().retainAll(partitions);
        partitions.forEach(partition -> positions.putIfAbsent(partition, 0L));
    }

    @Override
    public synchronized Set<TopicPartition> assignment() {
        return new LinkedHashSet<>(positions.keySet());
    }

    @Override
    public synchronized void seek(TopicPartition partition, long offset) {
        assertThat(positions).as("seeks only what is assigned").containsKey(partition);
        positions.put(partition, offset);
    }

    @Override
    public synchronized void seekToBeginning(Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> seek(partition, 0));
    }

    @Override
    public synchronized long position(TopicPartition partition) {
        return positions.get(partition);
    }

    @Override
    public synchronized void pause(Collection<TopicPartition> partitions) {
        paused.addAll(partitions);
    }

    @Override
    public synchronized void resume(Collection<TopicPartition> partitions) {
        paused.removeAll(partitions);
    }

    @Override
    public OptionalLong currentLag(TopicPartition partition) {
        return OptionalLong.of(log.end(partition) - position(partition));
    }

    @Override
    public ConsumerGroupMetadata groupMetadata() {
        return new Membership(this);
    }

    @Override
    public synchronized void close(CloseOptions options) {
        if (group != null) {
            group.expel(this);
        }
    }

    @SuppressWarnings("removal") // The only way to have one.
    static final class Membership extends ConsumerGroupMetadata {
        final SimulatedConsumer member;

        Membership(SimulatedConsumer member) {
            super("group");
            this.member = member;
        }
    }
}
