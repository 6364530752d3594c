package io.heapflux.bench.streams;

import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** Folds some events of one run into its state, which it gets from one of Streams' own cached stores and puts back. */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class StoredRuns implements Processor<String, List<byte[]>, String, Output> {
    static final String STORE = "run-states";

    private final RecordDecoder<Checkpoint> decoder = Topic.STATE.decoder();
    private final RecordEncoder encoder = new RecordEncoder();
    private final Progress progress;
    private KeyValueStore<String, byte[]> states;
    private RunFolder folder;

    private StoredRuns(Progress progress) {
        this.progress = progress;
    }

    /** Event by event, with the store in memory. */
    static KStream<String, Output> addTo(StreamsBuilder builder, String topic, Progress progress) {
        KStream<String, byte[]> events = builder.stream(topic, bySequence(progress));
        return fold(builder, events.mapValues(event -> List.of(event)), Stores.inMemoryKeyValueStore(STORE), progress);
    }

    static KStream<String, Output> fold(
            StreamsBuilder builder,
            KStream<String, List<byte[]>> events,
            KeyValueBytesStoreSupplier store,
            Progress progress) {
        builder.addStateStore(Stores.keyValueStoreBuilder(store, Serdes.String(), Serdes.ByteArray())
                .withCachingEnabled());
        return events.process(() -> new StoredRuns(progress), STORE);
    }

    /** Gives each event its sequence number as its time, since Streams' one clock a partition cannot follow each run's own. */
    static Consumed<String, byte[]> bySequence(Progress progress) {
        ThreadLocal<EventFlattener> flatteners = ThreadLocal.withInitial(EventFlattener::new);
        ThreadLocal<FlatEvent> events = ThreadLocal.withInitial(FlatEvent::new);
        return Consumed.with(Serdes.String(), Serdes.ByteArray()).withTimestampExtractor((record, partitionTime) -> {
            FlatEvent event = events.get();
            flatteners.get().flatten((byte[]) record.value(), event);
            progress.read(event);
            return event.sequence;
        });
    }

    @Override
    public void init(ProcessorContext<String, Output> context) {
        states = context.getStateStore(STORE);
        folder = new RunFolder(new Output.Sender(context), progress);
        progress.hurryAtEnd(context);
    }

    @Override
    public void process(Record<String, List<byte[]>> events) {
        RunTable table = new RunTable(StageSettings.DEFAULT);
        table.restore(Stream.ofNullable(states.get(events.key())).map(decoder::decode));
        events.value().forEach(folder::add);
        folder.fold(table);
        folder.sendShares();
        table.checkpointChanged((key, state) -> states.put(events.key(), state == null ? null : encoder.encode(state)));
    }
}
