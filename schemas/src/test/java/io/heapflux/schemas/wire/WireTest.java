package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.RandomRecords;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.results.Alert;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.message.SchemaStore;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final String NEWER_SCHEMA = """
            {"type": "record", "name": "Event", "namespace": "io.heapflux.schemas.events", "fields": [
              {"name": "weather", "type": "string", "default": "fine"},
              {"name": "run", "type": "string"}, {"name": "sequence", "type": "long"},
              {"name": "service", "type": "string"}, {"name": "runtime", "type": "string"},
              {"name": "collection", "type": ["null", {"type": "record", "name": "GcCollection", "fields": [
                {"name": "kind", "type": {"type": "enum", "name": "GcKind", "symbols": ["regional", "young"]}},
                {"name": "pauseNs", "type": ["null", "long"]}]}]}]}""";

    private final RecordEncoder encoder = new RecordEncoder();
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvent flat = new FlatEvent();

    @Property(tries = 1000, seed = "1")
    void theWalkAgreesWithAvrosOwnDecoder(@ForAll long seed) throws IOException {
        Event event = randomEvent(seed);
        byte[] bytes = encoder.encode(event);
        assertThat(ByteBuffer.wrap(bytes)).isEqualTo(event.toByteBuffer());

        flattener.flatten(bytes, flat);

        assertThat(flat.whole()).isEqualTo(event);
        FlatEventAssertions.assertSameFigures(flat, event);
    }

    @Property(tries = 300, seed = "3")
    void bothFramingsMixAndOurOwnSchemaIsWalkedDirectly(@ForAll long seed, @ForAll @IntRange(min = 0) int id) {
        Event event = randomEvent(seed);
        byte[] framed = new RecordEncoder(Map.of(Event.class, id)).encode(event);
        assertThat(ByteBuffer.wrap(framed).get()).isZero();
        assertThat(ByteBuffer.wrap(framed).getInt(1)).isEqualTo(id);
        EventFlattener resolving = resolvingIdsTo(Event.getClassSchema());

        for (byte[] value : List.of(framed, encoder.encode(event), framed)) {
            resolving.flatten(value, flat);
            FlatEventAssertions.assertSameFigures(flat, event);
        }

        assertThat(flat.whole).as("objects built").isNull();
        assertThat(flat.whole()).isEqualTo(event);
    }

    @Property(tries = 300, seed = "4")
    void eventsInABlockAreWalkedInPlace_andWhatIsKeptOutlivesTheBlock(@ForAll long seed) {
        List<Event> events = List.of(randomEvent(seed), randomEvent(seed + 1), randomEvent(seed + 2));
        ByteArrayOutputStream unframed = new ByteArrayOutputStream();
        events.stream()
                .map(encoder::encode)
                .forEach(value ->
                        unframed.write(value, SingleObjectHeader.BYTES, value.length - SingleObjectHeader.BYTES));
        byte[] block = unframed.toByteArray();
        KeptEvent kept = new KeptEvent(null);

        int offset = 0;
        for (Event event : events) {
            offset = flattener.flattenNext(block, offset, block.length, flat);
            FlatEventAssertions.assertSameFigures(flat, event);
            kept.keep(flat);
        }
        FlatEvent copy = flat.clone();
        int lastStart = flat.start;
        assertThatThrownBy(() -> flattener.flattenNext(block, lastStart, block.length - 1, flat))
                .hasMessage("the Event is cut short");
        Arrays.fill(block, (byte) -1);

        assertThat(offset).isEqualTo(block.length);
        assertThat(copy.hasKey(events.get(2).getRun().getBytes(UTF_8))).isTrue();
        assertThat(copy.whole()).isEqualTo(events.get(2));
        assertThat(kept.get()).isEqualTo(events.get(2));
    }

    @Property(tries = 200, seed = "5")
    void textsThatDifferInOneByteAreNeverMixedUp(@ForAll @IntRange(min = 1, max = 70) int length) {
        for (int place = 0; place < length; place++) {
            for (String text : List.of("a".repeat(length), "a".repeat(place) + "b" + "a".repeat(length - place - 1))) {
                Event event = collection(gc -> gc.setCause(text));
                event.setRun(text);

                flattener.flatten(encoder.encode(event), flat);

                assertThat(flat.run).isEqualTo(text);
                assertThat(flat.cause).isEqualTo(text);
            }
        }
    }

    @Test
    void readsARunIdThatEndsWithinTheFirstEightBytes() {
        byte[] framed = new RecordEncoder(Map.of(Event.class, 1)).encode(collection(gc -> {}));
        EventFlattener resolving = resolvingIdsTo(Event.getClassSchema());
        resolving.flatten(framed, flat);
        resolving.flatten(framed, flat);

        assertThat(flat.run).isEqualTo("r");
        assertThat(flat.hasKey(new byte[] {'r'})).isTrue();
    }

    @Test
    void readsAnotherVersionThroughItsRegistryId() throws IOException {
        Schema newer = new Schema.Parser().parse(NEWER_SCHEMA);
        byte[] single = newerEvent(newer, 7);
        byte[] framed = ByteBuffer.allocate(single.length - 5)
                .put(ConfluentHeader.of(9))
                .put(single, 10, single.length - 10)
                .array();
        EventFlattener resolving = resolvingIdsTo(newer);
        resolving.flatten(framed, flat);
        resolving.flatten(framed, flat);

        assertThat(flat.pauseNs).isEqualTo(7);
        assertRefused(framed, "needs --schema-registry");
        assertThat(ConfluentHeader.mayFrameRecord(new byte[] {'r'}, framed)).isTrue();
        assertThat(ConfluentHeader.mayFrameRecord(new byte[] {'r'}, new byte[20]))
                .isFalse();
    }

    private static EventFlattener resolvingIdsTo(Schema writer) {
        return new EventFlattener(new RecordDecoder<>(Event.class, new SchemaStore.Cache(), id -> writer));
    }

    private static Event randomEvent(long seed) {
        Event event = new RandomRecords(seed).next(Event.class);
        List<Schema.Field> fields = event.getSchema().getFields();
        int firstBody = event.getSchema().getField("start").pos();
        int kept = firstBody + Math.floorMod(seed, fields.size() - firstBody);
        for (int body = firstBody; body < fields.size(); body++) {
            event.put(body, body == kept ? event.get(body) : null);
        }
        return event;
    }

    @Test
    void everyTopicsRecordsRoundTrip() {
        for (Topic<?> topic : Topic.ALL) {
            RecordDecoder<?> reader = topic.decoder();
            if (topic.equals(Topic.SCHEMAS)) {
                assertThat(Topic.SCHEMAS
                                .decoder()
                                .decode(WriterSchemas.valueOf(Alert.getClassSchema()))
                                .getFingerprint())
                        .isEqualTo(HexFormat.of()
                                .formatHex(encoder.encode(new RandomRecords(1).next(Alert.class)), 2, 10));
                continue;
            }
            for (int seed = 0; seed < 30; seed++) {
                HeapfluxRecord record = new RandomRecords(seed).next(topic.type());
                assertThat(reader.decode(encoder.encode(record))).isEqualTo(record);
            }
        }
    }

    @Property(tries = 3000, seed = "2")
    void damagedBytesGiveAReasonOrWhatAvroReadsFromThem(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = encoder.encode(randomEvent(seed));
        for (int i = random.nextInt(3); i >= 0; i--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        try {
            flattener.flatten(bytes, flat);
        } catch (BadInputException e) {
            assertThat(e.getMessage()).isNotBlank();
            return;
        }
        FlatEventAssertions.assertSameFigures(flat, flat.whole());
    }

    @Test
    void aClaimOfGigabytesIsRefusedBeforeItIsAllocated() {
        byte[] valid = encoder.encode(collection(gc -> {}));
        BinaryData.encodeInt(Integer.MAX_VALUE - 16, valid, SingleObjectHeader.BYTES);

        assertRefused(valid, "a text length");
        assertThatThrownBy(() -> Topic.EVENTS.decoder().decode(valid)).isInstanceOf(BadInputException.class);
    }

    @Test
    void saysWhyBytesAreNotAnEvent() {
        byte[] valid = encoder.encode(collection(gc -> {}));
        assertRefused(null, "no value");
        assertRefused(new byte[] {'{', '}'}, "single-object");
        assertRefused(Arrays.copyOf(valid, valid.length - 3), "cut short");
        assertRefused(Arrays.copyOf(valid, valid.length + 1), "bytes follow");
        assertRefused(Arrays.copyOf(valid, 300_000), "above the limit");
        assertRefused(encoder.encode(new RandomRecords(1).next(Alert.class)), "unknown schema");
    }

    @Test
    void refusesValuesPastTheLimits() {
        Event twoBodies = collection(gc -> {});
        twoBodies.setHeartbeat(new Heartbeat());
        assertRefused(encoder.encode(twoBodies), "more than one body");
        assertRefused(encoder.encode(collection(gc -> gc.setPauseNs(-1L))), "a duration in ns is -1");
        assertRefused(encoder.encode(collection(gc -> gc.setCause("x".repeat(1025)))), "a text length is 1025");
        assertRefused(
                encoder.encode(collection(gc -> gc.setPhases(Collections.nCopies(129, new Phase("p", 1L))))),
                "an array length is 129");
    }

    @Test
    void readsAnotherVersionThroughItsSchemaAndStillAppliesTheLimits() throws IOException {
        Schema newer = new Schema.Parser().parse(NEWER_SCHEMA);
        SchemaStore.Cache store = new SchemaStore.Cache();
        store.addSchema(newer);
        EventFlattener resolving = new EventFlattener(new RecordDecoder<>(Event.class, store));

        resolving.flatten(newerEvent(newer, 7), flat);

        assertThat(flat.endNs).isEqualTo(FlatEvent.UNKNOWN);
        assertThat(flat.kind).isEqualTo(GcKind.other);
        assertThat(flat.pauseNs).isEqualTo(7);
        assertThatThrownBy(() -> resolving.flatten(newerEvent(newer, -7), flat)).hasMessageContaining("a duration");
    }

    private static byte[] newerEvent(Schema schema, long pauseNs) throws IOException {
        Schema gc = schema.getField("collection").schema().getTypes().get(1);
        GenericRecord event = new GenericRecordBuilder(schema)
                .set("run", "r")
                .set("sequence", 3L)
                .set("service", "s")
                .set("runtime", "own")
                .set(
                        "collection",
                        new GenericRecordBuilder(gc)
                                .set(
                                        "kind",
                                        new GenericData.EnumSymbol(
                                                gc.getField("kind").schema(), "regional"))
                                .set("pauseNs", pauseNs)
                                .build())
                .build();
        ByteBuffer buffer = new BinaryMessageEncoder<GenericRecord>(GenericData.get(), schema).encode(event);
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    private static Event collection(Consumer<GcCollection> change) {
        Event event = new RunEvents("r", "s", "hotspot").next(1L);
        event.setCollection(GcCollection.newBuilder().build());
        change.accept(event.getCollection());
        return event;
    }

    private void assertRefused(byte[] bytes, String reason) {
        assertThatThrownBy(() -> flattener.flatten(bytes, flat))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }
}
