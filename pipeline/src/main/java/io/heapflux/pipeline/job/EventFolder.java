package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.ConfluentHeader;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RegistryException;
import io.heapflux.schemas.wire.SchemaIds;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Takes one lane's polled events through the stages. */
final class EventFolder {
    /** Many lookups in one batch must not outlast the lane's open transaction. */
    private static final long LOOKUP_NANOS_PER_BATCH = Duration.ofSeconds(1).toNanos();

    private final Set<Long> unknownInBatch = new HashSet<>();
    private final FlatEvents events = new FlatEvents();
    private final List<ConsumerRecord<byte[], ByteBuffer>> valid = new ArrayList<>();
    private final StageFeed stages = new StageFeed();
    private final EventFlattener flattener;
    private final boolean hasRegistry;
    private long lookupNanos;
    private int taken;
    private int lackedRegistry;

    EventFolder(SchemaStore schemas, @Nullable SchemaIds registry) {
        hasRegistry = registry != null;
        // A schema is stored before its first record, so one search a batch is enough. A found one is not asked for
        // again.
        flattener = new EventFlattener(new RecordDecoder<>(
                Event.class,
                fingerprint -> unknownInBatch.add(fingerprint) ? schemas.findByFingerprint(fingerprint) : null,
                registry == null ? null : id -> lookUp(registry, id)));
    }

    private Schema lookUp(SchemaIds registry, int id) {
        if (lookupNanos > LOOKUP_NANOS_PER_BATCH) {
            throw new RegistryException("this batch has had its time for lookups", true);
        }
        long startNanos = System.nanoTime();
        try {
            return registry.schemaOf(id);
        } finally {
            lookupNanos += System.nanoTime() - startNanos;
        }
    }

    /** Returns how many records the last fold took. */
    int taken() {
        return taken;
    }

    /** Returns how many of them only a schema registry could have made sense of. */
    int lackedRegistry() {
        return lackedRegistry;
    }

    /** Stops before the first record that has to wait for the schema registry. */
    Results fold(
            RunTable runs,
            List<ConsumerRecord<byte[], ByteBuffer>> records,
            boolean withRegistry,
            DeadLetters deadLetters) {
        lackedRegistry = 0;
        unknownInBatch.clear();
        events.clear();
        valid.clear();
        lookupNanos = 0;
        taken = 0;
        for (ConsumerRecord<byte[], ByteBuffer> record : records) {
            try {
                if (!(withRegistry && hasRegistry)) {
                    refuseConfluentFraming(record, withRegistry);
                }
                FlatEvent event = events.spare();
                flattener.flattenInPlace(record.value(), event);
                event.history = record.headers().lastHeader(Topic.HISTORY_HEADER) != null;
                // Under any other key a run's events could spread over partitions, and each would count a part of it.
                if (!event.hasKey(record.key())) {
                    throw new BadInputException("the record's key is not its run id");
                }
                events.keepSpare();
                valid.add(record);
            } catch (BadInputException e) {
                deadLetters.add(record, e.getMessage());
            } catch (RegistryException unanswered) {
                break;
            }
            taken++;
        }
        Results results = stages.process(new Batch(runs, events.kept()));
        results.refusals().forEach(each -> deadLetters.add(valid.get(each.place()), each.reason()));
        return results;
    }

    private void refuseConfluentFraming(ConsumerRecord<byte[], ByteBuffer> record, boolean wasReadBefore) {
        ByteBuffer value = record.value();
        if (value == null
                || !value.hasRemaining()
                || value.get(value.position()) != 0
                || !ConfluentHeader.mayFrameRecord(record.key(), Values.copyOf(record))) {
            return;
        }
        // Its results are committed, so a restore that passed over it would leave a wrong state.
        if (wasReadBefore) {
            throw new JobException(
                    "offset " + record.offset() + " of " + record.topic() + "-" + record.partition()
                            + " was read with a schema registry, and the restore needs it again. Start the job with"
                            + " --schema-registry URL, and stop it with SIGTERM before you take that away",
                    null);
        }
        lackedRegistry++;
        throw new BadInputException("it is in Confluent framing, and the job has no --schema-registry");
    }
}
