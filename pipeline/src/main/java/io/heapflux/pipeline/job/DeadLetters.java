package io.heapflux.pipeline.job;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.wire.EventLimits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The records of one batch that could not be used. */
final class DeadLetters {
    private record Refused(ConsumerRecord<byte[], ByteBuffer> record, String reason) {}

    private final List<Refused> refused = new ArrayList<>();

    void add(ConsumerRecord<byte[], ByteBuffer> record, @Nullable String reason) {
        refused.add(new Refused(record, StringUtils.abbreviate(String.valueOf(reason), EventLimits.MAX_TEXT_BYTES)));
    }

    void send(OwnedPartition source, Outbox outbox, JobCounters counters) {
        refused.sort(Comparator.comparingLong(each -> each.record.offset()));
        for (Refused each : refused) {
            ConsumerRecord<byte[], ByteBuffer> record = each.record;
            byte[] key = head(record.key(), EventLimits.MAX_EVENT_BYTES / 4);
            byte[] value = head(Values.copyOf(record), EventLimits.MAX_EVENT_BYTES);
            DeadLetter letter = new DeadLetter(
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    each.reason,
                    key == null ? null : ByteBuffer.wrap(key),
                    value == null ? null : ByteBuffer.wrap(value),
                    value == null ? null : record.value().remaining());
            outbox.send(source, Topic.DEAD_LETTERS, key, letter);
        }
        counters.deadLetters.add(refused.size());
    }

    /** A dead letter too large for its topic would stop the job. */
    private static byte @Nullable [] head(byte @Nullable [] bytes, int limit) {
        return bytes == null ? null : Arrays.copyOf(bytes, Math.min(bytes.length, limit));
    }
}
