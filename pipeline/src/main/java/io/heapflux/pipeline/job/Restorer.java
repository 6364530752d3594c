package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the checkpoints of newly assigned partitions, in short steps so that the lane keeps polling. */
final class Restorer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Restorer.class);
    private static final Duration STEP = Duration.ofMillis(50);

    /** Makes the first checkpoint due at once, so that it records where the job began. */
    private static final Duration LONG_AGO = Duration.ofDays(365);

    private static final class Load {
        final TopicPartition input;
        final long committedOffset;
        final long stateEndOffset;
        final Map<String, byte[]> latest = new LinkedHashMap<>();
        long position;

        Load(TopicPartition input, long committedOffset, long stateEndOffset) {
            this.input = input;
            this.committedOffset = committedOffset;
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
    }

    void cancel(Collection<TopicPartition> inputs) {
        waiting.removeAll(inputs);
        inputs.forEach(input -> loads.remove(checkpoints.placeOf(input)));
        stateConsumer.assign(loads.keySet());
    }

    boolean isBusy() {
        return !waiting.isEmpty() || !loads.isEmpty();
    }

    /** Does a little of the work, and returns the partitions that are now restored. */
    List<OwnedPartition> step() {
        if (!waiting.isEmpty()) {
            beginLoads();
        }
        if (loads.values().stream().anyMatch(load -> load.position < load.stateEndOffset)) {
            read(stateConsumer.poll(STEP));
        }
        List<Load> done = loads.values().stream()
                .filter(load -> load.position >= load.stateEndOffset)
                .toList();
        return done.isEmpty() ? List.of() : finish(done);
    }

    private void beginLoads() {
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            // This answers only once the last owner's transaction is settled, so it must come before the end offsets.
            committed = inputConsumer.committed(waiting, STEP.multipliedBy(4));
        } catch (TimeoutException notYetSettled) {
            return;
        }
        List<TopicPartition> states = waiting.stream().map(checkpoints::placeOf).toList();
        // The last stable offset would stop at a dead lane's open transaction, before checkpoints that committed.
        Map<TopicPartition, Long> ends = clients.endOffsets(states);
        for (TopicPartition input : waiting) {
            OffsetAndMetadata offset = committed.get(input);
            long end = requireNonNull(ends.get(checkpoints.placeOf(input)));
            loads.put(checkpoints.placeOf(input), new Load(input, offset == null ? 0 : offset.offset(), end));
        }
        waiting.clear();
        stateConsumer.assign(loads.keySet());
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

    private List<OwnedPartition> finish(List<Load> done) {
        List<TopicPartition> inputs = done.stream().map(load -> load.input).toList();
        Map<TopicPartition, Long> starts = clients.startOffsets(inputs);
        Map<TopicPartition, Long> ends = clients.endOffsets(inputs);
        List<OwnedPartition> restored = new ArrayList<>();
        for (Load load : done) {
            restored.add(restore(load, requireNonNull(starts.get(load.input)), requireNonNull(ends.get(load.input))));
        }
        cancel(inputs);
        return restored;
    }

    private OwnedPartition restore(Load load, long inputStart, long inputEnd) {
        PartitionWork work = works.get();
        // Without a checkpoint, a job that has committed before needs all of its input again.
        OptionalLong saved = checkpoints.load(load.latest, work.table());
        long offset = saved.orElse(load.committedOffset > 0 ? 0 : inputStart);
        if (Math.max(offset, load.committedOffset) > inputEnd) {
            throw checkpoints.refusal("the job is past the end of " + load.input + ", which must have been recreated");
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
        return new OwnedPartition(
                load.input,
                work,
                offset,
                Math.max(offset, load.committedOffset),
                clients.nanoTime() - (saved.isPresent() ? 0 : LONG_AGO.toNanos()));
    }

    @Override
    public void close() {
        stateConsumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
