package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.state.PartitionCheckpoint;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the checkpoints of newly assigned partitions, in short steps so that the lane keeps polling. */
final class Restorer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Restorer.class);
    private static final Duration STEP = Duration.ofMillis(50);

    private static final class Load {
        final TopicPartition input;
        final @Nullable OffsetAndMetadata committed;
        final long stateEndOffset;
        final Map<String, byte[]> latest = new LinkedHashMap<>();
        long position;

        Load(TopicPartition input, @Nullable OffsetAndMetadata committed, long stateEndOffset) {
            this.input = input;
            this.committed = committed;
            this.stateEndOffset = stateEndOffset;
        }
    }

    private final LaneClients clients;
    private final Consumer<byte[], ByteBuffer> inputConsumer;
    private final Consumer<byte[], ByteBuffer> stateConsumer;
    private final Checkpoints checkpoints;
    private final Supplier<PartitionWork> works;
    private final JobCounters counters;
    private final Set<TopicPartition> waiting = new HashSet<>();
    private final Map<TopicPartition, Load> loads = new HashMap<>();

    /** The consumer keeps a request that timed out, and gives its answer to the next call about the same partitions. */
    private boolean requestIsOut;

    /** That request is older than an assignment, so another owner may have committed since it was answered. */
    private boolean requestIsStale;

    Restorer(
            LaneClients clients,
            Consumer<byte[], ByteBuffer> input,
            Checkpoints checkpoints,
            Supplier<PartitionWork> works,
            JobCounters counters) {
        this.clients = clients;
        this.inputConsumer = input;
        this.stateConsumer = clients.newStateConsumer();
        this.checkpoints = checkpoints;
        this.works = works;
        this.counters = counters;
    }

    void start(Collection<TopicPartition> inputs) {
        cancel(inputs);
        waiting.addAll(inputs);
        requestIsStale |= requestIsOut;
    }

    void cancel(Collection<TopicPartition> inputs) {
        waiting.removeAll(inputs);
        inputs.forEach(input -> loads.remove(checkpoints.placeOf(input)));
        stateConsumer.assign(Set.copyOf(loads.keySet()));
    }

    boolean isBusy() {
        return !waiting.isEmpty() || !loads.isEmpty();
    }

    /** Does a little of the work, and returns the partitions that are now restored. */
    List<OwnedPartition> step(Supplier<Terms> terms) {
        if (!waiting.isEmpty()) {
            beginLoads();
        }
        if (loads.values().stream().anyMatch(load -> load.position < load.stateEndOffset)) {
            read(stateConsumer.poll(STEP));
        }
        List<Load> done = loads.values().stream()
                .filter(load -> load.position >= load.stateEndOffset)
                .toList();
        return done.isEmpty() ? List.of() : finish(done, terms);
    }

    private void beginLoads() {
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            // This answers only once the last owner's transaction is settled, so it must come before the end offsets.
            requestIsOut = true;
            committed = inputConsumer.committed(Set.copyOf(waiting), STEP.multipliedBy(4));
        } catch (TimeoutException notYetSettled) {
            return;
        }
        // A partition that never had a commit is in the answer too, with null.
        boolean usable = !requestIsStale && committed.keySet().containsAll(waiting);
        requestIsOut = false;
        requestIsStale = false;
        if (!usable) {
            return;
        }
        List<TopicPartition> states = waiting.stream().map(checkpoints::placeOf).toList();
        // The last stable offset would stop at a dead lane's open transaction, before checkpoints that committed.
        Map<TopicPartition, Long> ends = clients.endOffsets(states);
        for (TopicPartition input : waiting) {
            long end = requireNonNull(ends.get(checkpoints.placeOf(input)));
            loads.put(checkpoints.placeOf(input), new Load(input, committed.get(input), end));
        }
        waiting.clear();
        stateConsumer.assign(Set.copyOf(loads.keySet()));
        stateConsumer.seekToBeginning(states);
    }

    private void read(ConsumerRecords<byte[], ByteBuffer> records) {
        loads.forEach((state, load) -> {
            for (ConsumerRecord<byte[], ByteBuffer> record : records.records(state)) {
                if (record.offset() < load.stateEndOffset && record.key() != null) {
                    load.latest.compute(new String(record.key(), UTF_8), (key, older) -> Values.copyOf(record));
                }
            }
            load.position = stateConsumer.position(state);
        });
    }

    private List<OwnedPartition> finish(List<Load> done, Supplier<Terms> terms) {
        clients.refreshInputId();
        Terms current = terms.get();
        List<TopicPartition> inputs = done.stream().map(load -> load.input).toList();
        Map<TopicPartition, Long> starts = clients.startOffsets(inputs);
        Map<TopicPartition, Long> ends = clients.endOffsets(inputs);
        List<OwnedPartition> restored = new ArrayList<>();
        for (Load load : done) {
            restored.add(restore(
                    load, current, requireNonNull(starts.get(load.input)), requireNonNull(ends.get(load.input))));
        }
        cancel(inputs);
        return restored;
    }

    private OwnedPartition restore(Load load, Terms current, long inputStart, long inputEnd) {
        PartitionWork work = works.get();
        PartitionCheckpoint saved = checkpoints.load(load.latest, work.table());
        // Kafka drops the offsets of a deleted topic, but not at once. Each says which topic it is of.
        long committed = load.committed == null || Terms.differ(load.committed.metadata(), current.inputTopicId())
                ? 0
                : load.committed.offset();
        boolean recreated = saved != null && Terms.differ(saved.getInputTopicId(), current.inputTopicId());
        boolean resumes = saved != null && !recreated;
        if (recreated) {
            LOG.error(
                    "{} was deleted and made again, and is read from its start. Events of the old topic that the job had not kept count as lost.",
                    load.input);
            counters.recreatedInputs.increment();
            committed = 0;
        }
        // Without a checkpoint, a job that has committed before needs all of its input again.
        long offset = saved != null && resumes ? saved.getNextOffset() : committed > 0 ? 0 : inputStart;
        if (Math.max(offset, committed) > inputEnd) {
            throw checkpoints.refusal("the job is past the end of " + load.input + ", which must have lost records");
        }
        if (offset < inputStart) {
            LOG.error(
                    "Offsets {} to {} of {} were deleted before the job had kept their results. Their events count as lost.",
                    offset,
                    inputStart - 1,
                    load.input);
            counters.deletedOffsets.add(inputStart - offset);
            offset = inputStart;
        }
        counters.restores.increment();
        Terms terms = saved != null && resumes
                ? new Terms(
                        current.inputTopicId(),
                        requireNonNullElse(saved.getMemoryLimitBytes(), Long.MAX_VALUE),
                        saved.getWithRegistry())
                : current;
        OwnedPartition partition =
                new OwnedPartition(load.input, work, terms, offset, Math.max(offset, committed), clients.nanoTime());
        partition.hasNewTerms = saved == null || !Objects.equals(saved.getInputTopicId(), current.inputTopicId());
        return partition;
    }

    @Override
    public void close() {
        stateConsumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
