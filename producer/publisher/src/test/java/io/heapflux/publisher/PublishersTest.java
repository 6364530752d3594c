package io.heapflux.publisher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class PublishersTest {
    private final RunEvents run = new RunEvents("run", "shop", "engine");
    private final CountDownLatch sending = new CountDownLatch(1);
    private final CountDownLatch brokerIsBack = new CountDownLatch(1);

    private final MockProducer<byte[], byte[]> stalled =
            new MockProducer<>(true, null, new ByteArraySerializer(), new ByteArraySerializer()) {
                @Override
                public synchronized Future<RecordMetadata> send(
                        ProducerRecord<byte[], byte[]> record, Callback callback) {
                    sending.countDown();
                    try {
                        brokerIsBack.await();
                    } catch (InterruptedException e) {
                        throw new InterruptException(e);
                    }
                    return super.send(record, callback);
                }
            };

    @Test
    void aStalledBrokerNeverBlocksTheHeapAndTheDropShowsAsAGap() throws InterruptedException {
        LivePublisher publisher = new LivePublisher("events", 16, Duration.ofMinutes(1));
        publisher.connect(stalled);
        publisher.accept(run.next(0L));
        sending.await();
        for (int i = 0; i < 999; i++) {
            publisher.accept(run.next(0L));
        }
        Event end = run.next(0L);
        end.setEnd(new RunEnd());
        publisher.accept(end);

        brokerIsBack.countDown();
        publisher.close();

        RecordDecoder<Event> decoder = Topic.EVENTS.decoder();
        List<Long> sent = stalled.history().stream()
                .map(record -> decoder.decode(record.value()).getSequence())
                .toList();
        assertThat(sent).hasSize(16).startsWith(0L, 1L).endsWith(14L, 1000L);
        assertThat(publisher.undelivered()).isEqualTo(1001 - 16);
        assertThat(stalled.history())
                .allSatisfy(record -> assertThat(record.timestamp()).isNull());
    }

    @Test
    void closingGivesUpOnABrokerThatNeverAnswers() {
        LivePublisher publisher = new LivePublisher("events", 16, Duration.ofMillis(20));
        publisher.connect(stalled);
        publisher.accept(run.next(0L));
        publisher.accept(run.next(0L));
        publisher.close();
        assertThat(publisher.undelivered()).isEqualTo(2);
    }

    @Test
    void anEventThatCannotBeSentIsCountedAndReportedAndTheNextOnesGoOut() {
        LivePublisher publisher = new LivePublisher("events", 16, Duration.ofMinutes(1));
        brokerIsBack.countDown();
        publisher.connect(stalled);
        publisher.accept(run.next(0L));
        publisher.accept(new Event());
        publisher.accept(run.next(0L));
        publisher.close();

        assertThat(stalled.history()).hasSize(2);
        assertThat(publisher.undelivered()).isOne();
        assertThat(publisher.refusal()).isNotNull();
    }

    @Test
    void aFileIsNeverDroppedSilently() {
        var producer = new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());
        try (FilePublisher publisher = new FilePublisher(producer, "events", new RecordEncoder())) {
            publisher.accept(run.next(0L));
            producer.errorNext(new TimeoutException("the broker is gone"));

            assertThatThrownBy(() -> publisher.accept(run.next(0L))).hasMessageContaining("the broker is gone");
            assertThatThrownBy(publisher::flush).hasMessageContaining("not every event reached events");
        }
    }
}
