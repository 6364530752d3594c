package io.heapflux.bench.streams;

import io.heapflux.pipeline.stages.CheckpointedTable;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.internals.AbstractStoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Keeps a table as objects in front of a logged in-memory store, and writes what changed just before each commit.
 * Streams' own cache holds bytes, so it would decode and encode a run's whole state for every event.
 */
final class ObjectCache implements StateStore, CachedStateStore<String, byte[]> {
    private static final String SUFFIX = "-objects";

    private final String name;
    private Runnable beforeCommit = () -> {};
    private boolean open;

    private ObjectCache(String name) {
        this.name = name;
    }

    /** Adds the stores that a processor needs for it, and returns their names. */
    static String[] addTo(StreamsBuilder builder, String store) {
        StoreBuilder<StateStore> cache =
                new AbstractStoreBuilder<String, byte[], StateStore>(store + SUFFIX, null, null, Time.SYSTEM) {
                    @Override
                    public StateStore build() {
                        return new ObjectCache(name());
                    }
                };
        builder.addStateStore(cache.withLoggingDisabled());
        builder.addStateStore(
                Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(store), Serdes.String(), Serdes.ByteArray()));
        return new String[] {store, store + SUFFIX};
    }

    /** Restores the table. From then on each commit first runs {@code finish}, which may forward, and saves the table. */
    static void attach(ProcessorContext<?, ?> context, String storeName, CheckpointedTable table, Runnable finish) {
        KeyValueStore<String, byte[]> store = context.getStateStore(storeName);
        RecordDecoder<Checkpoint> decoder = Topic.STATE.decoder();
        List<Checkpoint> saved = new ArrayList<>();
        try (KeyValueIterator<String, byte[]> all = store.all()) {
            all.forEachRemaining(each -> saved.add(decoder.decode(each.value)));
        }
        table.restore(saved.stream());

        RecordEncoder encoder = new RecordEncoder();
        InternalProcessorContext<?, ?> task = (InternalProcessorContext<?, ?>) context;
        ProcessorNode<?, ?, ?, ?> node = task.currentNode();
        ObjectCache cache = context.getStateStore(storeName + SUFFIX);
        cache.beforeCommit = () -> {
            task.setCurrentNode(node);
            task.setRecordContext(
                    new ProcessorRecordContext(task.currentSystemTimeMs(), -1, -1, null, new RecordHeaders()));
            finish.run();
            if (table.changedKeys() > 0) {
                table.checkpointChanged((key, value) -> store.put(key, value == null ? null : encoder.encode(value)));
            }
            task.setCurrentNode(null);
        };
    }

    @Override
    public void flushCache() {
        beforeCommit.run();
    }

    @Override
    public void clearCache() {}

    @Override
    public boolean setFlushListener(CacheFlushListener<String, byte[]> listener, boolean sendOldValues) {
        return false;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> {});
        open = true;
    }

    @Override
    public void close() {
        open = false;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }
}
