package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Takes one lane's polled events through the stages. */
final class EventFolder {
    private final Set<Long> unknownInBatch = new HashSet<>();
    private final FlatEvents events = new FlatEvents();
    private final List<ConsumerRecord<byte[], byte[]>> valid = new ArrayList<>();
    private final StageFeed stages = new StageFeed();
    private final EventFlattener flattener;

    EventFolder(SchemaStore schemas) {
        // A schema is stored before its first record, so one search a batch is enough. A found one is not asked for
        // again.
        flattener = new EventFlattener(new RecordDecoder<>(
                Event.class,
                fingerprint -> unknownInBatch.add(fingerprint) ? schemas.findByFingerprint(fingerprint) : null));
    }

    Results fold(RunTable runs, List<ConsumerRecord<byte[], byte[]>> records, DeadLetters deadLetters) {
        unknownInBatch.clear();
        events.clear();
        valid.clear();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                FlatEvent event = events.spare();
                flattener.flatten(record.value(), event);
                // Under any other key a run's events could spread over partitions, and each would count a part of it.
                if (!event.hasKey(record.key())) {
                    throw new BadInputException("the record's key is not its run id");
                }
                events.keepSpare();
                valid.add(record);
            } catch (BadInputException e) {
                deadLetters.add(record, e.getMessage());
            }
        }
        Results results = stages.process(new Batch(runs, events.kept()));
        results.afterEnd().forEach(place -> deadLetters.add(valid.get(place), Results.AFTER_END));
        return results;
    }
}
