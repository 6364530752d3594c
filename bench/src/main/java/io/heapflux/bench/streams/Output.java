package io.heapflux.bench.streams;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.IdentityHashMap;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** An encoded result on its way to a topic. */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on.
record Output(Topic<?> topic, byte[] value) {
    static void send(KStream<String, Output> outputs, IdentityHashMap<Topic<?>, String> topicNames) {
        Serde<Output> bytes = Serdes.serdeFrom((topic, output) -> output.value, (topic, value) -> {
            throw new UnsupportedOperationException("outputs are only written");
        });
        outputs.to((key, output, context) -> topicNames.get(output.topic), Produced.with(Serdes.String(), bytes));
    }

    /** Forwards one processor's results. */
    static final class Sender {
        private final RecordEncoder encoder = new RecordEncoder();
        private final ProcessorContext<String, Output> context;

        Sender(ProcessorContext<String, Output> context) {
            this.context = context;
        }

        <T extends HeapfluxRecord> void send(Topic<T> topic, String key, T value) {
            context.forward(new Record<>(key, new Output(topic, encoder.encode(value)), context.currentSystemTimeMs()));
        }
    }
}
