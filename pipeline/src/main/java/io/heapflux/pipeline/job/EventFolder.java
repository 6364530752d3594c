package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.BadInputException;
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

    /** Stops before the first record that has to wait for the schema registry. */
    Results fold(RunTable runs, List<ConsumerRecord<byte[], ByteBuffer>> records, DeadLetters deadLetters) {
        unknownInBatch.clear();
        events.clear();
        valid.clear();
        lookupNanos = 0;
        taken = 0;
        for (ConsumerRecord<byte[], ByteBuffer> record : records) {
            try {
                FlatEvent event = events.spare();
                flattener.flattenInPlace(record.value(), event);
                // Under any other key a run's events could spread over partitions, and each would count a part of it.
                if (!event.hasKey(record.key())) {
                    throw new BadInputException("the record's key is not its run id");
                }
                events.keepSpare();
                valid.add(record);
            } catch (BadInputException e) {
                refuseIfOnlyRegistryIsMissing(record);
                deadLetters.add(record, e.getMessage());
            } catch (RegistryException unanswered) {
                break;
            }
            taken++;
        }
        Results results = stages.process(new Batch(runs, events.kept()));
        results.afterEnd().forEach(place -> deadLetters.add(valid.get(place), Results.AFTER_END));
        return results;
    }

    /** Going on would lose good events, and in a restore without even a dead letter. */
    private void refuseIfOnlyRegistryIsMissing(ConsumerRecord<byte[], ByteBuffer> record) {
        if (!hasRegistry && ConfluentHeader.mayFrameRecord(record.key(), Values.copyOf(record))) {
            throw new JobException(
                    "offset " + record.offset() + " of " + record.topic() + "-" + record.partition()
                            + " is in Confluent framing. Start the job with --schema-registry URL, and it goes on from there",
                    null);
        }
    }
}
