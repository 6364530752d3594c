package io.heapflux.pipeline.stages;

import io.heapflux.schemas.state.Checkpoint;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** State that can be saved as the changes to a compacted topic, and loaded from that topic's latest values. */
public interface CheckpointedTable {
    /** Returns how many records {@link #checkpointChanged} would hand over. */
    int changedKeys();

    /** Hands over what changed since the last call, with null for a key that is gone. */
    void checkpointChanged(BiConsumer<String, @Nullable Checkpoint> sink);

    /** Fills an empty table. The values may come in any order. */
    void restore(Stream<Checkpoint> values);
}
