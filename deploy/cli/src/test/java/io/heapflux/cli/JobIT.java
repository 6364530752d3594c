package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobException;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.PartitionCheckpoint;
import io.heapflux.schemas.wire.RecordEncoder;
import io.heapflux.schemas.wire.WriterSchemas;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class JobIT {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @Test
    void stoppingAndRestartingChangesNoResult(Connection kafka) throws Exception {
        Fleet fleet = new Fleet(kafka, 20);
        for (int lanes : new int[] {2, 1, 3}) {
            fleet.publish(3000);
            catchUp(kafka, lanes);
        }
        assertThat(catchUp(kafka, 2).counters().records()).isZero();
        fleet.assertResultsAreThoseOfReplay();
        fleet.assertServicesHoldEveryCollection();
    }

    @Test
    void aKilledWorkersResultsAreNeitherLostNorDoubled(Connection kafka, @TempDir Path folder) throws Exception {
        Fleet fleet = new Fleet(kafka, 20);
        fleet.publish(2000);
        catchUp(kafka, 2);
        int alerts = Fleet.read(kafka, Topic.ALERTS).size();
        try (Cli worker =
                Cli.start(folder, "run", "--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix())) {
            fleet.publish(2000);
            await().atMost(PATIENCE).until(() -> Fleet.read(kafka, Topic.ALERTS).size() > alerts);
            fleet.publish(10_000);
            assertThat(worker.err()).doesNotContain("WARN");
        }
        fleet.publish(2000);
        catchUp(kafka, 2);
        fleet.assertResultsAreThoseOfReplay();
        fleet.assertServicesHoldEveryCollection();
    }

    @Test
    void aSilentRunIsReportedWithoutBeingAsked(Connection kafka) throws Exception {
        Fleet fleet = new Fleet(kafka, 1);
        fleet.publish(300);
        Job job = new Job(new JobSettings(
                kafka.properties(),
                kafka.prefix(),
                1,
                false,
                "static",
                StageSettings.DEFAULT,
                new JobTiming(
                        Duration.ofSeconds(1), Duration.ofMillis(200), Duration.ofDays(1), Duration.ofMinutes(10))));
        FutureTask<Job> running = new FutureTask<>(() -> {
            job.run();
            return job;
        });
        new Thread(running).start();
        try {
            await().atMost(PATIENCE)
                    .until(() -> Fleet.read(kafka, Topic.RUNS).stream()
                            .anyMatch(summary -> summary.getStatus() == RunStatus.idle && summary.getEvents() == 300));
        } finally {
            job.stop();
            running.get();
        }
        fleet.assertResultsAreThoseOfReplay();
    }

    @Test
    void whatIsNotAnEventBecomesOneDeadLetterAndTheJobGoesOn(Connection kafka) throws Exception {
        Fleet fleet = new Fleet(kafka, 5);
        fleet.publish(300);
        byte[] event = new RecordEncoder().encode(new RunEvents("run-0", "shop", "hotspot").next(0L));
        send(kafka, Topic.EVENTS, "bad", "{\"not\": \"avro\"}".getBytes(UTF_8));
        send(kafka, Topic.EVENTS, null, null);
        send(kafka, Topic.EVENTS, "big", new byte[900_000]);
        send(kafka, Topic.EVENTS, "framed", "\0\0\0\0\7\14framed".getBytes(UTF_8));
        send(kafka, Topic.EVENTS, "another-run", event);
        fleet.publish(300);
        catchUp(kafka, 2);
        catchUp(kafka, 2);

        List<DeadLetter> letters = Fleet.read(kafka, Topic.DEAD_LETTERS);
        assertThat(letters)
                .extracting(DeadLetter::getReason)
                .containsExactly(
                        "neither in Avro's single-object encoding nor in Confluent framing",
                        "the record has no value",
                        "the record has 900000 bytes, above the limit of 262144",
                        "it is in Confluent framing, and the job has no --schema-registry",
                        "the record's key is not its run id");
        assertThat(letters.get(4).getValue()).isEqualTo(ByteBuffer.wrap(event));
        assertThat(letters.get(4).getOffset()).isEqualTo(letters.get(0).getOffset() + 4);
        fleet.assertResultsAreThoseOfReplay();
    }

    @Test
    void refusesCheckpointsOfAnotherFormat(Connection kafka) throws Exception {
        Checkpoint future = new Checkpoint();
        future.setPartition(new PartitionCheckpoint(99, 10_000L, 3, 0L, null, null, true));
        send(kafka, Topic.STATE, "partition", new RecordEncoder().encode(future));

        assertThatThrownBy(() -> catchUp(kafka, 1))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("their format version is 99, and the job's is 1");
    }

    @Test
    void readsAnotherProducersSchemaVersionFromTheSchemasTopic(Connection kafka) throws Exception {
        Schema other = SchemaBuilder.record("io.heapflux.schemas.events.Event")
                .fields()
                .requiredString("run")
                .requiredLong("sequence")
                .requiredString("service")
                .requiredString("runtime")
                .requiredString("addedLater")
                .endRecord();
        GenericRecord event = new GenericRecordBuilder(other)
                .set("run", "new")
                .set("sequence", 0L)
                .set("service", "shop")
                .set("runtime", "own")
                .set("addedLater", "x")
                .build();
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        new BinaryMessageEncoder<GenericRecord>(GenericData.get(), other).encode(event, value);
        send(kafka, Topic.EVENTS, "new", value.toByteArray());
        catchUp(kafka, 1);
        assertThat(Fleet.read(kafka, Topic.DEAD_LETTERS))
                .singleElement()
                .extracting(DeadLetter::getReason)
                .asString()
                .contains("unknown schema");

        send(kafka, Topic.SCHEMAS, "not a schema", new byte[] {1});
        send(kafka, Topic.SCHEMAS, new String(WriterSchemas.keyOf(other), UTF_8), WriterSchemas.valueOf(other));
        send(kafka, Topic.EVENTS, "new", value.toByteArray());
        catchUp(kafka, 1);

        assertThat(Fleet.read(kafka, Topic.RUNS))
                .last()
                .returns("own", RunSummary::getRuntime)
                .returns(1L, RunSummary::getEvents);
    }

    @Test
    void reportsInputThatWasDeletedUnreadAndRefusesNewPartitions(Connection kafka) throws Exception {
        Fleet fleet = new Fleet(kafka, 1);
        fleet.publish(100);
        catchUp(kafka, 1);
        fleet.publish(50);
        String events = kafka.name(Topic.EVENTS);
        try (Admin admin = Admin.create(new HashMap<String, Object>(kafka.properties()))) {
            admin.deleteRecords(IntStream.range(0, 3)
                            .boxed()
                            .collect(Collectors.toMap(
                                    number -> new TopicPartition(events, number),
                                    number -> RecordsToDelete.beforeOffset(-1))))
                    .all()
                    .get();
            fleet.publish(10);

            assertThat(catchUp(kafka, 1).counters().deletedOffsets()).isGreaterThanOrEqualTo(50);
            assertThat(Fleet.read(kafka, Topic.RUNS))
                    .last()
                    .returns(50L, RunSummary::getLostEvents)
                    .returns(110L, RunSummary::getEvents);

            admin.createPartitions(Map.of(events, NewPartitions.increaseTo(4)))
                    .all()
                    .get();
        }
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThatThrownBy(() -> catchUp(kafka, 1))
                        .isInstanceOf(JobException.class)
                        .hasMessageContaining("must be equal and never change"));
    }

    @Test
    void aRecreatedTopicIsReadFromItsStartThoughItHasGrownPastTheOldOffsets(Connection kafka) throws Exception {
        Fleet fleet = new Fleet(kafka, 20);
        fleet.publish(1500);
        catchUp(kafka, 2);
        String events = kafka.name(Topic.EVENTS);
        try (Admin admin = Admin.create(new HashMap<String, Object>(kafka.properties()))) {
            admin.deleteTopics(List.of(events)).all().get();
            await().atMost(PATIENCE)
                    .until(() -> !admin.listTopics().names().get().contains(events));
            admin.createTopics(List.of(new NewTopic(events, 3, (short) 1)))
                    .all()
                    .get();
            await().atMost(PATIENCE)
                    .until(() -> admin.listTopics().names().get().contains(events));
        }
        fleet.publish(4000);

        assertThat(catchUp(kafka, 2).counters().recreatedInputs()).isGreaterThanOrEqualTo(3);
        assertThat(catchUp(kafka, 1).counters().recreatedInputs()).isZero();
        fleet.assertResultsAreThoseOfReplay();
    }

    private static Job catchUp(Connection kafka, int lanes) throws InterruptedException {
        Job job = new Job(new JobSettings(kafka.properties(), kafka.prefix(), lanes, true));
        job.run();
        return job;
    }

    private static void send(Connection kafka, Topic<?> topic, String key, byte[] value) throws Exception {
        try (var producer = new KafkaProducer<>(
                new HashMap<String, Object>(kafka.properties()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(kafka.name(topic), 0, key == null ? null : key.getBytes(UTF_8), value))
                    .get();
        }
    }
}
