package io.heapflux.pipeline.job;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A restored input partition: its work, and how far that, the commits and the checkpoints have come. */
final class OwnedPartition {
    private static final int FEW_KEYS = 500;
    /** Saving a run takes about as long as folding this many records. */
    private static final long RECORDS_PER_KEY = 50;

    private static final int MAX_INTERVALS = 12;

    final TopicPartition input;
    final PartitionWork work;

    /** The table holds every record before this offset. */
    long nextOffset;

    /** The results of every record before this offset are committed, so folding one again publishes nothing. */
    long committedOffset;

    /** Those that the next record is folded by. */
    Terms terms;

    /** The terms are not those of the last checkpoint, so the next commit must hold a new one. */
    boolean hasNewTerms;

    long checkpointOffset;
    long checkpointNanos;

    /** The record at the next offset was polled, and its schema could not be looked up. */
    boolean waitsForRegistry;

    /** Where the markers went that close a catch-up. Null until they are sent. */
    @Nullable
    Future<@Nullable RecordMetadata> closingMarkers;

    OwnedPartition(
            TopicPartition input,
            PartitionWork work,
            Terms terms,
            long nextOffset,
            long committedOffset,
            long nowNanos) {
        this.input = input;
        this.work = work;
        this.terms = terms;
        work.adopt(terms);
        this.nextOffset = nextOffset;
        this.committedOffset = committedOffset;
        this.checkpointOffset = nextOffset;
        this.checkpointNanos = nowNanos;
    }

    boolean isRefolding() {
        return nextOffset < committedOffset;
    }

    /** Folds polled records, and publishes the results of those that are new. Only these get the current terms. */
    void process(List<ConsumerRecord<byte[], ByteBuffer>> records, long offsetAfter, Terms current, Outbox outbox) {
        int refolded = 0;
        while (refolded < records.size() && records.get(refolded).offset() < committedOffset) {
            refolded++;
        }
        int taken = refolded > 0 ? work.refold(records.subList(0, refolded)) : 0;
        if (taken == refolded && offsetAfter > committedOffset && !terms.equals(current)) {
            terms = current;
            work.adopt(current);
            hasNewTerms = true;
        }
        if (taken == refolded && refolded < records.size()) {
            taken += work.process(records.subList(refolded, records.size()), this, outbox);
        }
        waitsForRegistry = taken < records.size();
        nextOffset = waitsForRegistry ? records.get(taken).offset() : offsetAfter;
        if (nextOffset > committedOffset) {
            outbox.touch(this);
        }
    }

    boolean needsCheckpoint() {
        return !isRefolding() && nextOffset > checkpointOffset;
    }

    /** Many runs with few events each are quicker to fold again than to save, so they are saved less often. */
    boolean isCheckpointDue(long nowNanos, long intervalNanos) {
        // Only whole runs are dear to save. The ids of retired ones would just pile up meanwhile.
        int keys = Math.min(work.table().changedKeys(), work.runs());
        boolean worthwhile = keys <= FEW_KEYS || nextOffset - checkpointOffset >= keys * RECORDS_PER_KEY;
        return needsCheckpoint() && nowNanos - checkpointNanos >= intervalNanos * (worthwhile ? 1 : MAX_INTERVALS);
    }
}
