package io.heapflux.schemas.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.RandomRecords;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLogTest {
    private final RandomRecords random = new RandomRecords(5);
    private final List<Event> events =
            Stream.generate(() -> random.next(Event.class)).limit(150).toList();
    private final List<Event> read = new ArrayList<>();

    @Test
    void isAnOrdinaryContainerFile() throws IOException {
        byte[] file = written(events);

        try (var stock = new DataFileStream<>(new ByteArrayInputStream(file), new SpecificDatumReader<>(Event.class))) {
            assertThat((Iterable<Event>) stock).containsExactlyElementsOf(events);
        }
        assertThat(EventLogReader.isEventLog(file)).isTrue();
        assertThat(read(file)).isEqualTo(new EventLogReader.Result(150, false));
        assertThat(read).isEqualTo(events);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "bzip2"})
    void readsWhatAvrosOwnWriterWrote(String codec) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(Event.class))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(Event.getClassSchema(), file);
            for (Event event : events) {
                writer.append(event);
            }
        }
        read(file.toByteArray());
        assertThat(read).isEqualTo(events);
    }

    @Test
    void aCutAnywhereGivesTheEventsBeforeItEvenInsideABlock() throws IOException {
        byte[] file = written(events);
        List<Integer> counts = new ArrayList<>();
        for (int length = written(List.of()).length + 1; length < file.length; length += 211) {
            assertThat(read(Arrays.copyOf(file, length)).cutShort()).isTrue();
            assertThat(read).isEqualTo(events.subList(0, read.size()));
            counts.add(read.size());
        }
        assertThat(counts).isSorted();
        assertThat(counts.stream().distinct()).hasSizeGreaterThan(40);
        assertThat(read(Arrays.copyOf(file, file.length - 1))).isEqualTo(new EventLogReader.Result(150, true));
    }

    @Test
    void damageIsAnErrorAndNotACut() throws IOException {
        byte[] file = written(events);
        Arrays.fill(file, file.length - 900, file.length - 800, (byte) 0xFF);
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("a.avro: the event log is corrupt after");
        assertThatThrownBy(() -> read(Arrays.copyOf(file, 100)))
                .hasMessageContaining("cut short before its first event");
    }

    @Test
    void refusesAContainerOfOtherRecords() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(Alert.class))) {
            writer.create(Alert.getClassSchema(), file);
        }
        assertThatThrownBy(() -> read(file.toByteArray()))
                .hasMessageContaining("Alert, is not that of heapflux events");
    }

    private EventLogReader.Result read(byte[] file) {
        read.clear();
        return EventLogReader.read(new ByteArrayInputStream(file), "a.avro", read::add);
    }

    private static byte[] written(List<Event> events) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (EventLogWriter writer = new EventLogWriter(file)) {
            for (Event event : events) {
                writer.append(event);
            }
        }
        return file.toByteArray();
    }
}
