package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.EventLimits;
import io.heapflux.schemas.wire.FlatEvent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The Kafka ends of the stages: decodes one partition's polled records, and sends what comes of them. */
final class RecordProcessor {
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvents events = new FlatEvents();
    private final StageFeed stages = new StageFeed();
    private final JobCounters counters;

    RecordProcessor(JobCounters counters) {
        this.counters = counters;
    }

    void process(OwnedPartition source, List<ConsumerRecord<byte[], byte[]>> records, Outbox outbox) {
        int refolded = 0;
        while (refolded < records.size() && records.get(refolded).offset() < source.committedOffset) {
            refolded++;
        }
        if (refolded > 0) {
            fold(source, records.subList(0, refolded), new ArrayList<>());
        }
        List<DeadLetter> deadLetters = new ArrayList<>();
        Results results =
                fold(source, refolded == 0 ? records : records.subList(refolded, records.size()), deadLetters);
        results.alerts().forEach(alert -> outbox.send(source, Topic.ALERTS, key(alert.getRun()), alert));
        results.windows().forEach(window -> outbox.send(source, Topic.WINDOWS, key(window.getRun()), window));
        results.summaries().forEach(summary -> outbox.send(source, Topic.RUNS, key(summary.getRun()), summary));
        for (DeadLetter letter : deadLetters) {
            ByteBuffer key = letter.getKey();
            outbox.send(source, Topic.DEAD_LETTERS, key == null ? null : bytesOf(key), letter);
        }
        counters.records.add(records.size() - refolded);
        counters.deadLetters.add(deadLetters.size());
    }

    private Results fold(
            OwnedPartition source, List<ConsumerRecord<byte[], byte[]>> records, List<DeadLetter> deadLetters) {
        events.clear();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                decode(record, events.spare());
                events.keepSpare();
            } catch (BadInputException e) {
                deadLetters.add(deadLetter(record, String.valueOf(e.getMessage())));
            }
        }
        return stages.process(new Batch(source.runs, events.kept()));
    }

    private void decode(ConsumerRecord<byte[], byte[]> record, FlatEvent event) {
        flattener.flatten(record.value(), event);
        // Under any other key a run's events could spread over partitions, and each would count a part of it.
        if (!event.hasKey(record.key())) {
            throw new BadInputException("the record's key is not its run id");
        }
    }

    private static DeadLetter deadLetter(ConsumerRecord<byte[], byte[]> record, String reason) {
        byte[] value = record.value();
        return new DeadLetter(
                record.topic(),
                record.partition(),
                record.offset(),
                reason,
                head(record.key(), EventLimits.MAX_EVENT_BYTES / 4),
                head(value, EventLimits.MAX_EVENT_BYTES),
                value == null ? null : value.length);
    }

    /** A dead letter too large for its topic would stop the job. */
    private static @Nullable ByteBuffer head(byte @Nullable [] bytes, int limit) {
        return bytes == null ? null : ByteBuffer.wrap(bytes, 0, Math.min(bytes.length, limit));
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    private static byte[] key(String run) {
        return run.getBytes(UTF_8);
    }
}
