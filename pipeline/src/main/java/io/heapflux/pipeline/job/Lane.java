package io.heapflux.pipeline.job;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One consumer, the state of its partitions and one transactional producer, all on one thread.
 *
 * <p>Every failure has the same cure: drop all memory, start a new producer, and restore as after a crash.
 */
final class Lane implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration CLOSE_DEADLINE = Duration.ofSeconds(2);
    private static final long COMMIT_NANOS = Duration.ofMillis(100).toNanos();
    /** Nobody waits on the latency of a backlog, and a commit stalls the lane. */
    private static final long BACKLOG_COMMIT_NANOS = Duration.ofSeconds(1).toNanos();

    private static final long BACKLOG_RECORDS = 10_000;
    private static final long REGISTRY_RETRY_NANOS = Duration.ofMillis(500).toNanos();

    private final JobSettings settings;
    private final LaneClients clients;
    private final @Nullable CatchUp catchUp;
    private final Consumer<byte[], ByteBuffer> consumer;
    private final Checkpoints checkpoints;
    private final Restorer restorer;
    private final JobCounters counters;
    private final StateMemory memory;
    private final Failures failures = new Failures();
    private final Map<TopicPartition, OwnedPartition> owned = new HashMap<>();
    /** Null from a failure until the recovery. */
    private @Nullable Outbox outbox;

    private long commitNanos;
    private long sweepNanos;
    private long retryNanos;

    Lane(
            JobSettings settings,
            Flow flow,
            int partitions,
            LaneClients clients,
            JobCounters counters,
            StateMemory memory,
            @Nullable CatchUp catchUp) {
        this.settings = settings;
        this.clients = clients;
        this.counters = counters;
        this.memory = memory;
        this.catchUp = catchUp;
        consumer = clients.newInputConsumer();
        checkpoints = new Checkpoints(settings, flow, clients.schemas(), partitions);
        restorer = new Restorer(
                clients, consumer, checkpoints, flow.works().forLane(settings, clients.schemas(), counters), counters);
        commitNanos = clients.nanoTime();
        sweepNanos = commitNanos;
        retryNanos = commitNanos;
        consumer.subscribe(List.of(settings.topic(flow.input())), this);
    }

    /** Polls once and does what is due. Throws only what no retry can mend. */
    void step() {
        try {
            if (outbox == null) {
                recover();
            }
            restorer.step(this::currentTerms).forEach(this::resume);
            ConsumerRecords<byte[], ByteBuffer> records = consumer.poll(restorer.isBusy() ? Duration.ZERO : POLL);
            // A rebalance inside the poll may have failed.
            if (outbox != null) {
                process(records, outbox);
                retryWaiting();
                markIdleRuns(outbox);
                commitIfDue(outbox);
            }
        } catch (KafkaException e) {
            fail(e);
        }
    }

    JobStatus status() {
        Long lag = 0L;
        for (TopicPartition input : consumer.assignment()) {
            OptionalLong behind = owned.containsKey(input) ? consumer.currentLag(input) : OptionalLong.empty();
            lag = lag == null || behind.isEmpty() ? null : lag + behind.getAsLong();
        }
        boolean ready = outbox != null
                && consumer.groupMetadata().generationId() >= 0
                && !restorer.isBusy()
                && owned.values().stream().noneMatch(OwnedPartition::isRefolding);
        long runs = owned.values().stream()
                .mapToLong(partition -> partition.work.runs())
                .sum();
        return new JobStatus(true, ready, lag, consumer.assignment().size(), runs);
    }

    private Terms currentTerms() {
        return new Terms(
                clients.recentInputId(),
                memory.limitFor(this, consumer.assignment().size()),
                settings.registry() != null);
    }

    private void recover() {
        outbox = new Outbox(clients.newProducer(), settings);
        onPartitionsAssigned(consumer.assignment());
    }

    private void fail(KafkaException cause) {
        dropMemory();
        counters.recoveries.increment();
        failures.reportOrThrow(cause);
    }

    private void dropMemory() {
        owned.clear();
        if (outbox != null) {
            outbox.close();
            outbox = null;
        }
    }

    private void resume(OwnedPartition partition) {
        consumer.seek(partition.input, partition.nextOffset);
        consumer.resume(List.of(partition.input));
        owned.put(partition.input, partition);
    }

    private void process(ConsumerRecords<byte[], ByteBuffer> records, Outbox out) {
        Terms terms = currentTerms();
        // The consumer itself would go on at its old offset, if the new topic has grown past that.
        if (owned.values().stream().anyMatch(each -> Terms.differ(each.terms.inputTopicId(), terms.inputTopicId()))) {
            throw new KafkaException("the input topic was deleted and made again");
        }
        // Transaction markers take up offsets too, so only the consumer knows how far it has come.
        records.nextOffsets().forEach((input, next) -> {
            OwnedPartition partition = owned.get(input);
            if (partition != null) {
                partition.process(records.records(input), next.offset(), terms, out);
                if (partition.waitsForRegistry) {
                    // The lane goes on polling, so it stays in the group and its other partitions move.
                    consumer.pause(List.of(input));
                    consumer.seek(input, partition.nextOffset);
                }
            }
        });
    }

    private void retryWaiting() {
        if (clients.nanoTime() - retryNanos >= REGISTRY_RETRY_NANOS) {
            retryNanos = clients.nanoTime();
            owned.values().stream()
                    .filter(partition -> partition.waitsForRegistry)
                    .forEach(partition -> consumer.resume(List.of(partition.input)));
        }
    }

    private void markIdleRuns(Outbox out) {
        if (catchUp != null) {
            for (OwnedPartition partition : owned.values()) {
                catchUp.markRunsIfAtEnd(partition, out);
            }
        }
        if (clients.nanoTime() - sweepNanos >= settings.timing().idleAfter().toNanos()) {
            sweepNanos = clients.nanoTime();
            for (OwnedPartition partition : owned.values()) {
                // Behind a backlog a run only seems silent. A marker that unread events overtake does no harm.
                if (!partition.isRefolding() && !partition.waitsForRegistry && !hasBacklog(partition)) {
                    partition.work.appendMarkers(clients.currentTimeMillis(), partition, out);
                }
            }
        }
    }

    private boolean hasBacklog(OwnedPartition partition) {
        return consumer.currentLag(partition.input).orElse(0) > BACKLOG_RECORDS;
    }

    private boolean isCommitDue(long sinceLastNanos) {
        if (sinceLastNanos >= BACKLOG_COMMIT_NANOS) {
            return true;
        }
        // A catch-up's last steps each wait for a commit.
        boolean finishing = catchUp != null && owned.values().stream().allMatch(each -> each.closingMarkers != null);
        return finishing
                || (sinceLastNanos >= COMMIT_NANOS && owned.values().stream().noneMatch(this::hasBacklog));
    }

    private void commitIfDue(Outbox out) {
        long now = clients.nanoTime();
        if (!isCommitDue(now - commitNanos)) {
            return;
        }
        // One partition at a time, so that no transaction grows with the whole lane's state.
        owned.values().stream()
                .filter(partition -> partition.isCheckpointDue(
                        now, settings.timing().checkpointInterval().toNanos()))
                .min(Comparator.comparingLong(partition -> partition.checkpointNanos - now))
                .ifPresent(partition -> checkpoint(partition, out));
        commit(out);
    }

    private void checkpoint(OwnedPartition partition, Outbox out) {
        checkpoints.write(partition, out);
        partition.checkpointNanos = clients.nanoTime();
    }

    private void commit(Outbox out) {
        if (!out.isEmpty()) {
            for (OwnedPartition partition : owned.values()) {
                if (partition.hasNewTerms && out.holds(partition)) {
                    checkpoint(partition, out);
                }
            }
            out.commit(consumer.groupMetadata());
            commitNanos = clients.nanoTime();
            counters.commits.increment();
            failures.clear();
        }
        if (catchUp != null) {
            owned.values().forEach(catchUp::noteCommitted);
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) {
            consumer.pause(partitions);
            // Without some position the poll would fail for a group that has no offsets yet.
            partitions.forEach(partition -> consumer.seek(partition, 0));
            restorer.start(partitions);
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        restorer.cancel(partitions);
        Outbox out = outbox;
        if (out == null) {
            return;
        }
        try {
            for (TopicPartition input : partitions) {
                OwnedPartition partition = owned.get(input);
                if (partition != null && partition.needsCheckpoint()) {
                    checkpoint(partition, out);
                }
            }
            commit(out);
            partitions.forEach(owned::remove);
        } catch (KafkaException e) {
            fail(e);
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        restorer.cancel(partitions);
        dropMemory();
    }

    /** Commits and checkpoints what is done. Call it only between steps that returned. */
    void handOver() {
        onPartitionsRevoked(List.copyOf(owned.keySet()));
    }

    /** Leaves the group, and commits nothing. */
    @Override
    public void close() {
        dropMemory();
        memory.release(this);
        try (restorer) {
            consumer.close(CloseOptions.timeout(CLOSE_DEADLINE));
        }
    }
}
