package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.RunTable;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A restored input partition: its runs, and how far they, the commits and the checkpoints have come. */
final class OwnedPartition {
    final TopicPartition input;
    final RunTable runs;

    /** The runs hold every event before this offset. */
    long nextOffset;

    /** The results of every event before this offset are committed, so folding one again publishes nothing. */
    long committedOffset;

    long checkpointOffset;
    long checkpointNanos;

    /** Where the markers went that close a catch-up. Null until they are sent. */
    @Nullable
    Future<@Nullable RecordMetadata> closingMarkers;

    OwnedPartition(TopicPartition input, RunTable runs, long nextOffset, long committedOffset, long nowNanos) {
        this.input = input;
        this.runs = runs;
        this.nextOffset = nextOffset;
        this.committedOffset = committedOffset;
        this.checkpointOffset = nextOffset;
        this.checkpointNanos = nowNanos;
    }

    boolean isRefolding() {
        return nextOffset < committedOffset;
    }

    boolean needsCheckpoint() {
        return !isRefolding() && nextOffset > checkpointOffset;
    }
}
