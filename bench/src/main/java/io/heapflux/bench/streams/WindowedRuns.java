package io.heapflux.bench.streams;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;

/**
 * The DSL job's steps for events. The DSL decodes and encodes an aggregate for each record, which a run's whole state is
 * too large for. So a cached window collects a run's events, and each update of it is folded at once into the state,
 * where the stages drop the events that an earlier update had.
 */
final class WindowedRuns {
    static final String WINDOWS = "windows";

    private static final Duration WINDOW_EVENTS = Duration.ofMillis(32);

    private WindowedRuns() {}

    static KStream<String, Output> addTo(StreamsBuilder builder, String topic, Progress progress) {
        KStream<String, List<byte[]>> windows = builder.stream(topic, StoredRuns.bySequence(progress))
                .groupByKey()
                .windowedBy(TimeWindows.ofSizeAndGrace(WINDOW_EVENTS, Duration.ofDays(1)))
                .aggregate(
                        () -> new byte[0],
                        (run, event, events) -> append(events, event),
                        Materialized.<String, byte[], WindowStore<Bytes, byte[]>>as(WINDOWS)
                                .withValueSerde(Serdes.ByteArray()))
                .toStream((window, events) -> window.key())
                .mapValues(WindowedRuns::split);
        return StoredRuns.fold(builder, windows, Stores.persistentKeyValueStore(StoredRuns.STORE), progress);
    }

    private static byte[] append(byte[] events, byte[] event) {
        return ByteBuffer.allocate(events.length + Integer.BYTES + event.length)
                .put(events)
                .putInt(event.length)
                .put(event)
                .array();
    }

    private static List<byte[]> split(byte[] joined) {
        List<byte[]> events = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(joined); rest.hasRemaining(); ) {
            byte[] event = new byte[rest.getInt()];
            rest.get(event);
            events.add(event);
        }
        return events;
    }
}
