package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.CheckpointedTable;
import io.heapflux.schemas.events.Event;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What a lane does with one partition. Its table must be a function of the records alone. */
interface PartitionWork {
    CheckpointedTable table();

    /** Folds by these from the next record on. */
    default void adopt(Terms terms) {}

    /** Folds records whose results are already committed. Returns how many it took, as {@link #process} does. */
    int refold(List<ConsumerRecord<byte[], ByteBuffer>> records);

    /** Returns how many of the records it took. The rest wait for the schema registry. */
    int process(List<ConsumerRecord<byte[], ByteBuffer>> records, OwnedPartition source, Outbox outbox);

    /** Sends what it has gathered since the last commit. */
    void beforeCommit(OwnedPartition source, Outbox outbox);

    /** Appends to its own input what only the passing of time can tell. */
    void appendMarkers(long nowMs, OwnedPartition source, Outbox outbox);

    /** Returns the markers for the end of the input. */
    default List<Event> closingMarkers() {
        return List.of();
    }

    default int runs() {
        return 0;
    }
}
