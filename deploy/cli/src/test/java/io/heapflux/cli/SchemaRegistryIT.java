package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.MockRegistry;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.RecordEncoder;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedBroker.class)
class SchemaRegistryIT {
    private static final String OTHER_EVENT = SchemaBuilder.record(
                    Topic.EVENTS.schema().getFullName())
            .fields()
            .requiredLong("sequence")
            .requiredString("run")
            .requiredString("service")
            .requiredString("runtime")
            .endRecord()
            .toString();

    private final RunEvents run = new RunEvents("r", "s", "v8");

    @Test
    void turningItOnAndAnOutageInMidRunLoseNothing(Connection plain) throws Exception {
        try (MockRegistry mock = new MockRegistry()) {
            int otherId = mock.add(OTHER_EVENT);
            Connection kafka = through(mock, plain);
            kafka.prepare(TopicUse.JOB, new TopicLayout(3, Map.of()));
            send(
                    kafka,
                    new RecordEncoder().encode(heartbeat()),
                    kafka.eventEncoder().encode(heartbeat()));

            assertThatThrownBy(() -> Fleet.read(plain, Topic.EVENTS)).hasMessageContaining("needs --schema-registry");

            Job job = job(kafka);
            FutureTask<Void> done = inBackground(() -> {
                job.run();
                return null;
            });
            FutureTask<List<Event>> copy;
            try {
                awaitThat(() -> job.counters().records() >= 2);
                mock.failWith = 401;
                send(
                        kafka,
                        otherEvent(otherId, heartbeat()),
                        otherEvent(99, new RunEvents("r", "s", "v8").next(0L)),
                        kafka.eventEncoder().encode(heartbeat()));
                awaitThat(() -> failures(mock, 401) >= 1);
                mock.failWith = 503;
                copy = inBackground(() -> Fleet.read(through(mock, plain), Topic.EVENTS));
                awaitThat(() -> failures(mock, 503) >= 4);
                assertThat(job.counters().deadLetters()).isZero();
                assertThat(job.status().healthy()).isTrue();
                assertThat(copy).isNotDone();

                mock.failWith = 0;
                awaitThat(() -> Fleet.read(kafka, Topic.RUNS).stream()
                        .map(RunSummary::getEvents)
                        .anyMatch(events -> events == 4));
            } finally {
                job.stop();
                done.get();
            }

            assertThat(job.counters().recoveries()).isZero();
            assertThat(job.counters().lostEvents()).isZero();
            assertThat(copy.get())
                    .filteredOn(event -> event.getIdle() == null)
                    .extracting(Event::getSequence)
                    .containsExactly(0L, 1L, 2L, 3L);
            assertThat(Fleet.read(kafka, Topic.DEAD_LETTERS))
                    .extracting(DeadLetter::getReason)
                    .containsExactly("written with the schema id 99, which the registry does not know");
            assertThatThrownBy(() -> Fleet.read(plain, Topic.RUNS)).hasMessageContaining("Confluent framing");
            assertThat(Fleet.read(plain, Topic.STATE)).isNotEmpty();
        }
    }

    private Event heartbeat() {
        Event event = run.next(1L);
        event.setHeartbeat(new Heartbeat());
        return event;
    }

    /** Avro writes a small number, or the length of a text, as twice its value. */
    private static byte[] otherEvent(int id, Event event) {
        byte[] fields = {(byte) (2 * event.getSequence()), 2, 'r', 2, 's', 4, 'v', '8'};
        return ByteBuffer.allocate(5 + fields.length)
                .put((byte) 0)
                .putInt(id)
                .put(fields)
                .array();
    }

    private static Connection through(MockRegistry mock, Connection plain) {
        return new Connection(plain.properties(), plain.prefix(), new SchemaRegistry(mock.url()));
    }

    private static long failures(MockRegistry mock, int status) {
        return mock.requests.stream()
                .filter(request -> request.status() == status)
                .count();
    }

    private static Job job(Connection kafka) {
        JobTiming timing =
                new JobTiming(Duration.ofMillis(300), Duration.ofMillis(300), Duration.ofDays(1), Duration.ofDays(1));
        return new Job(new JobSettings(
                kafka.properties(), kafka.prefix(), 1, false, null, StageSettings.DEFAULT, timing, kafka.registry()));
    }

    private static void awaitThat(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).until(condition);
    }

    private static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static void send(Connection kafka, byte[]... values) throws Exception {
        try (var producer = new KafkaProducer<>(
                new HashMap<String, Object>(kafka.properties()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            for (byte[] value : values) {
                producer.send(new ProducerRecord<>(kafka.name(Topic.EVENTS), "r".getBytes(UTF_8), value))
                        .get();
            }
        }
    }
}
