package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.PartitionCheckpoint;
import io.heapflux.schemas.stats.Windows;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.Map;
import java.util.OptionalLong;

/** The layout of the state topic: for each input partition, one record a run and one that says where they stand. */
final class Checkpoints {
    static final int FORMAT_VERSION = 1;
    static final String PARTITION_KEY = "partition";
    private static final String RUN_KEY_PREFIX = "run/";

    private final RecordDecoder<Checkpoint> decoder = Topic.STATE.decoder();
    private final JobSettings settings;
    private final int partitions;

    Checkpoints(JobSettings settings, int partitions) {
        this.settings = settings;
        this.partitions = partitions;
    }

    /** Adds the changed runs to the transaction. Those that did not change are as valid at the new offset. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    void write(OwnedPartition source, Outbox outbox) {
        source.runs.checkpointChanged(run ->
                outbox.sendBeside(source, Topic.STATE, RUN_KEY_PREFIX + run.getRun(), new Checkpoint(null, run)));
        var position = new PartitionCheckpoint(FORMAT_VERSION, Windows.LENGTH_MS, partitions, source.nextOffset);
        outbox.sendBeside(source, Topic.STATE, PARTITION_KEY, new Checkpoint(position, null));
        source.checkpointOffset = source.nextOffset;
    }

    /** Fills the table from the latest value of each key, and returns the input offset at which it then stands. */
    OptionalLong load(Map<String, byte[]> latest, RunTable runs) {
        byte[] header = latest.get(PARTITION_KEY);
        PartitionCheckpoint position = header == null ? null : decode(header).getPartition();
        if (position == null) {
            return OptionalLong.empty();
        }
        require("format version", position.getFormatVersion(), FORMAT_VERSION);
        require("window length in ms", position.getWindowMs(), Windows.LENGTH_MS);
        require("number of input partitions", position.getPartitions(), partitions);
        for (byte[] value : latest.values()) {
            Checkpoint checkpoint = decode(value);
            if (checkpoint.getRun() != null) {
                runs.restore(checkpoint.getRun());
            }
        }
        return OptionalLong.of(position.getNextOffset());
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
                "cannot use the checkpoints in " + settings.topic(Topic.STATE) + ": " + reason
                        + ". Run the job as it was, or start afresh under another --prefix",
                null);
    }
}
