package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.CheckpointedTable;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.PartitionCheckpoint;
import io.heapflux.schemas.stats.Windows;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.Map;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The layout of a state topic: for each input partition, its table's records and one that says where they stand. */
final class Checkpoints {
    static final int FORMAT_VERSION = 1;
    private static final String PARTITION_KEY = "partition";

    private final RecordDecoder<Checkpoint> decoder;
    private final Topic<Checkpoint> topic;
    private final String topicName;
    private final int partitions;

    Checkpoints(JobSettings settings, Flow flow, SchemaStore schemas, int partitions) {
        this.decoder = new RecordDecoder<>(Checkpoint.class, schemas);
        this.topic = flow.state();
        this.topicName = settings.topic(topic);
        this.partitions = partitions;
    }

    TopicPartition placeOf(TopicPartition input) {
        return new TopicPartition(topicName, input.partition());
    }

    /** Adds what changed to the transaction. What did not is as valid at the new offset. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    void write(OwnedPartition source, Outbox outbox) {
        source.work.table().checkpointChanged((key, value) -> outbox.sendBeside(source, topic, key, value));
        Terms terms = source.terms;
        Checkpoint header = new Checkpoint();
        header.setPartition(new PartitionCheckpoint(
                FORMAT_VERSION,
                Windows.LENGTH_MS,
                partitions,
                source.nextOffset,
                terms.inputTopicId(),
                terms.memoryLimitBytes(),
                terms.withRegistry()));
        outbox.sendBeside(source, topic, PARTITION_KEY, header);
        source.checkpointOffset = source.nextOffset;
        source.hasNewTerms = false;
    }

    /** Fills the table from the latest value of each key, and returns where it then stands, if there was a checkpoint. */
    @Nullable
    PartitionCheckpoint load(Map<String, byte[]> latest, CheckpointedTable table) {
        byte[] header = latest.get(PARTITION_KEY);
        PartitionCheckpoint position = header == null ? null : decode(header).getPartition();
        if (position == null) {
            return null;
        }
        require("format version", position.getFormatVersion(), FORMAT_VERSION);
        require("window length in ms", position.getWindowMs(), Windows.LENGTH_MS);
        require("number of input partitions", position.getPartitions(), partitions);
        table.restore(latest.values().stream().map(this::decode));
        return position;
    }

    private Checkpoint decode(byte[] value) {
        try {
            return decoder.decode(value);
        } catch (BadInputException e) {
            throw refusal("one cannot be read by this release: " + e.getMessage());
        }
    }

    private void require(String what, long stored, long current) {
        if (stored != current) {
            throw refusal("their " + what + " is " + stored + ", and the job's is " + current);
        }
    }

    JobException refusal(String reason) {
        return new JobException(
                "cannot use the checkpoints in " + topicName + ": " + reason
                        + ". Run the job as it was, or start afresh under another --prefix",
                null);
    }
}
