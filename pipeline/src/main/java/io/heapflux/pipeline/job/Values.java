package io.heapflux.pipeline.job;

import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A polled record's value is a view of Kafka's buffer, which may hold a whole fetch. */
final class Values {
    private Values() {}

    static byte @Nullable [] copyOf(ConsumerRecord<?, ByteBuffer> record) {
        ByteBuffer view = record.value();
        if (view == null) {
            return null;
        }
        byte[] copy = new byte[view.remaining()];
        view.get(view.position(), copy);
        return copy;
    }
}
