package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.follow.FileFollower;
import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventLogWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Writes the fixture of a release whose formats have changed. */
@EnabledIfSystemProperty(named = "format", matches = ".+", disabledReason = "-Dformat=N writes a new fixture")
@ExtendWith(SharedBroker.class)
class NewFormatFixtureIT {
    private static final Path LOGS = Path.of("..", "..", "producer", "readers", "src", "test", "resources");

    @TempDir
    Path folder;

    @Test
    void write(Connection kafka) throws Exception {
        FormatFixture fixture = new FormatFixture(Files.createDirectory(
                Files.createDirectories(FormatFixture.ROOT).resolve(System.getProperty("format"))));
        writeEventLogs(fixture);
        try (Producer<byte[], byte[]> producer = new KafkaProducer<>(
                new HashMap<>(kafka.properties()), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(kafka.name(Topic.EVENTS), "no event".getBytes(UTF_8)))
                    .get();
        }
        String[] where = {"--bootstrap=" + SharedBroker.bootstrap(kafka), "--prefix=" + kafka.prefix()};
        Cli.run(folder, "replay", fixture.earlierEvents(), where[0], where[1]);
        Cli.run(folder, "run", "--until-caught-up", where[0], where[1]);
        writeTopics(kafka, fixture);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(fixture.figures()))) {
            out.write(Cli.run(folder, "replay", fixture.earlierEvents(), fixture.laterEvents(), "--format=json")
                    .out()
                    .getBytes(UTF_8));
        }
        writeCollectorMark(fixture);

        assertThat(fixture.recordsOf(Topic.STATE)).anyMatch(checkpoint -> checkpoint.getRun() != null);
    }

    private void writeEventLogs(FormatFixture fixture) throws Exception {
        Path engine = folder.resolve("engine.avro");
        Cli.run(folder, "engine", "--workload", "mobile", "--for", "2m", "--fast-forward", "--out", engine);
        try (EventLogWriter earlier = new EventLogWriter(Files.newOutputStream(fixture.earlierEvents()));
                EventLogWriter later = new EventLogWriter(Files.newOutputStream(fixture.laterEvents()))) {
            for (String name : List.of(
                    engine.toString(),
                    "hotspot/g1-17.log",
                    "hotspot/zgc-25.log",
                    "openj9/gencon.log",
                    "ark/hilog-synthetic.log",
                    "android/anr-synthetic.log")) {
                List<Event> events = FormatFixture.eventsIn(LOGS.resolve(name));
                for (int i = 0; i < events.size(); i++) {
                    (i < events.size() * 2 / 3 ? earlier : later).append(events.get(i));
                }
            }
        }
    }

    private static void writeTopics(Connection kafka, FormatFixture fixture) throws IOException {
        Map<String, Object> config = new HashMap<>(kafka.properties());
        config.putAll(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest"));
        try (KafkaConsumer<String, byte[]> consumer =
                        new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
                DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
            out.setCodec(CodecFactory.deflateCodec(9))
                    .create(FormatFixture.TOPIC_RECORD, fixture.topics().toFile());
            consumer.assign(Topic.ALL.stream()
                    .flatMap(topic -> consumer.partitionsFor(kafka.name(topic)).stream())
                    .map(part -> new TopicPartition(part.topic(), part.partition()))
                    .toList());
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    // The record that made the dead letter has no key, and is no event.
                    if (record.key() != null || !record.topic().equals(kafka.name(Topic.EVENTS))) {
                        out.append(new GenericRecordBuilder(FormatFixture.TOPIC_RECORD)
                                .set(
                                        "topic",
                                        record.topic().substring(kafka.prefix().length()))
                                .set("key", record.key())
                                .set("value", record.value() == null ? null : ByteBuffer.wrap(record.value()))
                                .build());
                    }
                }
            }
        }
    }

    private void writeCollectorMark(FormatFixture fixture) throws Exception {
        Path state = Files.createDirectory(folder.resolve("state"));
        try (FileFollower follower = new FileFollower(
                List.of(LOGS.resolve("hotspot/g1-17.log").toString()),
                new ReadOptions(null, null, Map.of(), null),
                state,
                events -> {},
                new Findings())) {
            while (follower.poll(0)) {}
        }
        try (Stream<Path> marks = Files.list(state)) {
            Files.copy(marks.findFirst().orElseThrow(), fixture.collectorMark());
        }
    }
}
