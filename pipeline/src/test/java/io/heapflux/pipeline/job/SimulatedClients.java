package io.heapflux.pipeline.job;

import io.heapflux.pipeline.job.SimulatedLog.Outcome;
import io.heapflux.pipeline.job.SimulatedLog.Transaction;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ProducerFencedException;

/** One lane's clients on the simulated cluster. */
final class SimulatedClients implements LaneClients {
    final SimulatedConsumer input;
    private final SimulatedLog log;
    private final Faults faults;
    private final boolean fenced;
    /** The latest under this lane's transactional id. */
    private Transaction transaction;

    SimulatedClients(SimulatedLog log, SimulatedGroup group, Faults faults, boolean fenced) {
        this.log = log;
        this.faults = faults;
        this.fenced = fenced;
        this.input = new SimulatedConsumer(log, group, faults);
    }

    @Override
    public Consumer<byte[], ByteBuffer> newInputConsumer() {
        return input;
    }

    @Override
    public Consumer<byte[], ByteBuffer> newStateConsumer() {
        return new SimulatedConsumer(log, null, faults);
    }

    @Override
    public Producer<byte[], byte[]> newProducer() {
        return new MockProducer<>() {
            @Override
            public void initTransactions() {
                faults.maybeStrike();
                if (transaction != null && transaction.outcome == Outcome.OPEN) {
                    log.finish(transaction, Outcome.ABORTED);
                }
            }

            @Override
            public void beginTransaction() {
                transaction = log.begin();
            }

            @Override
            public synchronized Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
                // There are far more sends than other calls.
                if (faults.random.nextInt(10) == 0) {
                    faults.maybeStrike();
                }
                return CompletableFuture.completedFuture(log.append(record, stillOpen()));
            }

            @Override
            public void sendOffsetsToTransaction(
                    Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
                faults.maybeStrike();
                if (fenced && !((SimulatedConsumer.Membership) group).member.isCurrentMember()) {
                    throw new CommitFailedException();
                }
                offsets.forEach((partition, offset) -> stillOpen().offsets.put(partition, offset.offset()));
            }

            @Override
            public void commitTransaction() {
                faults.maybeStrike();
                log.finish(stillOpen(), Outcome.COMMITTED);
                // The commit has happened, and the lane may not learn of it.
                faults.maybeStrike();
            }
        };
    }

    private Transaction stillOpen() {
        if (transaction.outcome != Outcome.OPEN) {
            throw new ProducerFencedException("the transaction timed out");
        }
        return transaction;
    }

    @Override
    public Map<TopicPartition, Long> startOffsets(Collection<TopicPartition> partitions) {
        faults.maybeStrike();
        return partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> 0L));
    }

    @Override
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        faults.maybeStrike();
        return partitions.stream().collect(Collectors.toMap(partition -> partition, log::end));
    }

    @Override
    public void refreshInputId() {
        faults.maybeStrike();
    }

    @Override
    public String recentInputId() {
        return "the-only-one";
    }

    @Override
    public SchemaStore schemas() {
        return new SchemaStore.Cache();
    }

    @Override
    public long nanoTime() {
        return log.nowMs * 1_000_000;
    }

    @Override
    public long currentTimeMillis() {
        return log.nowMs;
    }
}
