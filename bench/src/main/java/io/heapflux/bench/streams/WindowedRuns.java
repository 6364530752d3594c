package io.heapflux.bench.streams;

import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;

/**
 * The DSL job's steps for events. The DSL decodes and encodes an aggregate for each record, which a run's whole state is
 * too large for. So a cached window collects a run's events, and each update of it is folded at once into the state,
 * where the stages drop the events that an earlier update had.
 */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class WindowedRuns implements Processor<Windowed<String>, byte[], String, Output> {
    static final String WINDOWS = "windows";
    static final String STORE = "run-states";

    /** Windows go by sequence number, since Streams' one clock a partition cannot follow each run's own. */
    private static final Duration WINDOW_EVENTS = Duration.ofMillis(32);

    private final RecordDecoder<Checkpoint> decoder = Topic.STATE.decoder();
    private final RecordEncoder encoder = new RecordEncoder();
    private final Progress progress;
    private KeyValueStore<String, byte[]> states;
    private RunFolder folder;

    private WindowedRuns(Progress progress) {
        this.progress = progress;
    }

    static KStream<String, Output> addTo(StreamsBuilder builder, String topic, Progress progress) {
        builder.addStateStore(
                Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
                        .withCachingEnabled());
        return builder.stream(
                        topic,
                        Consumed.with(Serdes.String(), Serdes.ByteArray()).withTimestampExtractor(sequences(progress)))
                .groupByKey()
                .windowedBy(TimeWindows.ofSizeAndGrace(WINDOW_EVENTS, Duration.ofDays(1)))
                .aggregate(
                        () -> new byte[0],
                        (run, event, events) -> ByteBuffer.allocate(events.length + Integer.BYTES + event.length)
                                .put(events)
                                .putInt(event.length)
                                .put(event)
                                .array(),
                        Materialized.<String, byte[], WindowStore<Bytes, byte[]>>as(WINDOWS)
                                .withValueSerde(Serdes.ByteArray()))
                .toStream()
                .process(() -> new WindowedRuns(progress), STORE);
    }

    private static TimestampExtractor sequences(Progress progress) {
        ThreadLocal<EventFlattener> flatteners = ThreadLocal.withInitial(EventFlattener::new);
        ThreadLocal<FlatEvent> events = ThreadLocal.withInitial(FlatEvent::new);
        return (record, partitionTime) -> {
            FlatEvent event = events.get();
            flatteners.get().flatten((byte[]) record.value(), event);
            progress.read(event);
            return event.sequence;
        };
    }

    @Override
    public void init(ProcessorContext<String, Output> context) {
        states = context.getStateStore(STORE);
        folder = new RunFolder(new Output.Sender(context), progress);
        progress.hurryAtEnd(context);
    }

    @Override
    public void process(Record<Windowed<String>, byte[]> window) {
        String run = window.key().key();
        RunTable table = new RunTable(StageSettings.DEFAULT);
        table.restore(Stream.ofNullable(states.get(run)).map(decoder::decode));
        for (ByteBuffer events = ByteBuffer.wrap(window.value()); events.hasRemaining(); ) {
            byte[] event = new byte[events.getInt()];
            events.get(event);
            folder.add(event);
        }
        folder.fold(table);
        folder.sendShares();
        table.checkpointChanged((key, state) -> states.put(run, state == null ? null : encoder.encode(state)));
    }
}
