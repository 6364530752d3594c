package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.InputReport;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.WriterSchemas;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.common.utils.Utils;

/** What one release stored: a folder that is never changed once it is committed. */
record FormatFixture(Path folder) {
    static final Path ROOT = Path.of("src", "test", "resources", "formats");
    static final Schema TOPIC_RECORD = SchemaBuilder.record("TopicRecord")
            .fields()
            .requiredString("topic")
            .optionalString("key")
            .optionalBytes("value")
            .endRecord();

    static List<FormatFixture> all() throws IOException {
        try (Stream<Path> folders = Files.list(ROOT)) {
            return folders.sorted().map(FormatFixture::new).toList();
        }
    }

    /** The events that the job had folded when it wrote its topics. */
    Path earlierEvents() {
        return folder.resolve("earlier-events.avro");
    }

    Path laterEvents() {
        return folder.resolve("later-events.avro");
    }

    /** What that release's replay printed for both. */
    Path figures() {
        return folder.resolve("figures.json.gz");
    }

    Path topics() {
        return folder.resolve("topics.avro");
    }

    Path collectorMark() {
        return folder.resolve("collector-mark.avro");
    }

    /** Returns a topic's values, or for a compacted one the last of each key. */
    List<byte[]> valuesOf(Topic<?> topic) throws IOException {
        Map<Object, byte[]> values = new LinkedHashMap<>();
        try (DataFileReader<GenericRecord> records =
                new DataFileReader<>(topics().toFile(), new GenericDatumReader<>())) {
            for (GenericRecord record : records) {
                if (record.get("topic").toString().equals(topic.suffix())) {
                    ByteBuffer value = (ByteBuffer) record.get("value");
                    values.put(
                            topic.compacted() ? record.get("key").toString() : values.size(),
                            value == null ? null : Utils.toArray(value));
                }
            }
        }
        return values.values().stream().filter(Objects::nonNull).toList();
    }

    List<Schema> schemas() throws IOException {
        return valuesOf(Topic.SCHEMAS).stream().map(WriterSchemas::parse).toList();
    }

    <T extends HeapfluxRecord> List<T> recordsOf(Topic<T> topic) throws IOException {
        SchemaStore.Cache store = new SchemaStore.Cache();
        schemas().forEach(store::addSchema);
        RecordDecoder<T> decoder = new RecordDecoder<>(topic.type(), store);
        return valuesOf(topic).stream().map(decoder::decode).toList();
    }

    static List<Event> eventsIn(Path log) {
        List<Event> events = new ArrayList<>();
        InputReport report = Inputs.open(List.of(log.toString()), InputStream.nullInputStream())
                .read(new ReadOptions(null, null, Map.of(), null), events::add, bytes -> {});
        assertThat(report.notes()).noneMatch(note -> note.contains("cut short"));
        return events;
    }
}
