package io.heapflux.bench.streams;

import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stages.ServiceTable;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.ServiceShare;
import io.heapflux.schemas.wire.RecordDecoder;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Merges shares into service windows, for both Streams jobs. */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class CachedServices implements Processor<byte[], byte[], String, Output> {
    static final String STORE = "services";

    private final ServiceTable services = new ServiceTable(
            StageSettings.DEFAULT, JobTiming.DEFAULT.serviceWindowsFor().toMillis());
    private final RecordDecoder<ServiceShare> decoder = Topic.SERVICE_SHARES.decoder();
    private final Progress progress;
    private ProcessorContext<String, Output> context;

    private CachedServices(Progress progress) {
        this.progress = progress;
    }

    static KStream<String, Output> addTo(StreamsBuilder builder, String topic, Progress progress) {
        return builder.stream(topic, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .process(() -> new CachedServices(progress), ObjectCache.addTo(builder, STORE));
    }

    @Override
    public void init(ProcessorContext<String, Output> context) {
        this.context = context;
        Output.Sender out = new Output.Sender(context);
        ObjectCache.attach(context, STORE, services, () -> {
            services.takeAlerts().forEach(alert -> out.send(Topic.ALERTS, alert.getRun(), alert));
            services.takeRevised().forEach(window -> out.send(Topic.SERVICES, window.getService(), window));
        });
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long offset = context.recordMetadata().orElseThrow().offset();
        services.add(new ServiceSums(decoder.decode(record.value())), offset, record.timestamp());
        progress.merged();
    }
}
