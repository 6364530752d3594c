package io.heapflux.schemas.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.Collections;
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
    @ValueSource(strings = {"null", "deflate", "bzip2", "snappy"})
    void readsWhatAvrosOwnWriterWrote(String codec) throws IOException {
        read(inOneBlock(events, codec));
        assertThat(read).isEqualTo(events);
    }

    @Test
    void snappyMayReferBackOverMoreThan32Kilobytes() throws IOException {
        int count = 1;
        while (inOneBlock(events.subList(0, count), "null").length - inOneBlock(List.of(), "null").length < 34_000) {
            count++;
        }
        List<Event> twice = new ArrayList<>(events.subList(0, count));
        twice.addAll(events.subList(0, count));
        read(inOneBlock(twice, "snappy"));
        assertThat(read).isEqualTo(twice);
    }

    @Test
    void aSnappyBlockMustMatchItsChecksum() throws IOException {
        events.get(0).setService("the-only-such-name");
        String sound = new String(inOneBlock(events, "snappy"), ISO_8859_1);
        assertThatThrownBy(() -> read(sound.replace("only-such", "only-much").getBytes(ISO_8859_1)))
                .hasMessageContaining("does not match its checksum");
        assertThat(read).isEmpty();
    }

    @Test
    void aLargeBlockIsCheckedWholeBeforeItsFirstEventIsUsed() throws IOException {
        List<Event> many =
                Collections.nCopies(10, events).stream().flatMap(List::stream).toList();
        byte[] file = inOneBlock(many, "null");
        assertThat(file).hasSizeGreaterThan(300_000);
        assertThat(read(file).events()).isEqualTo(1500);
        assertThat(read).isEqualTo(many);
        assertThat(read(Arrays.copyOf(file, file.length - 20)).events()).isEqualTo(1499);

        Arrays.fill(file, file.length - 3000, file.length - 100, (byte) 0xFF);
        assertThatThrownBy(() -> read(file)).hasMessageContaining("corrupt after 0 events");
        assertThat(read).isEmpty();
    }

    private static byte[] inOneBlock(List<Event> events, String codec) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(Event.class))) {
            writer.setSyncInterval(2 << 20)
                    .setCodec(CodecFactory.fromString(codec))
                    .create(Event.getClassSchema(), file);
            for (Event event : events) {
                writer.append(event);
            }
        }
        return file.toByteArray();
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
