package io.heapflux.bench.streams;

import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stats.StageSettings;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** The tuned job's processor of events. */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class CachedRuns implements Processor<byte[], byte[], String, Output> {
    static final String STORE = "runs";

    private static final int BATCH_EVENTS = 200;

    private final RunTable runs = new RunTable(StageSettings.DEFAULT);
    private final Progress progress;
    private RunFolder folder;
    private int waiting;

    private CachedRuns(Progress progress) {
        this.progress = progress;
    }

    static KStream<String, Output> addTo(StreamsBuilder builder, String topic, Progress progress) {
        return builder.stream(topic, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .process(() -> new CachedRuns(progress), ObjectCache.addTo(builder, STORE));
    }

    @Override
    public void init(ProcessorContext<String, Output> context) {
        folder = new RunFolder(new Output.Sender(context), progress);
        ObjectCache.attach(context, STORE, runs, () -> {
            fold();
            folder.sendShares();
        });
        progress.hurryAtEnd(context);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        progress.read(folder.add(record.value()));
        if (++waiting == BATCH_EVENTS) {
            fold();
        }
    }

    private void fold() {
        folder.fold(runs);
        waiting = 0;
    }
}
