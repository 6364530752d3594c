package io.heapflux.pipeline.stages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.RandomRuns;
import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;

class BadProducerTest {
    private static final long[] EXTREMES = {0, 1, -1, 1L << 50, 31_622_400_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE
    };

    private final RecordEncoder encoder = new RecordEncoder();
    private final EventFlattener flattener = new EventFlattener();

    /** One partition of a job, with its state topic. */
    private final class Partition {
        final Map<String, byte[]> state = new HashMap<>();
        final Results all = new Results();
        final long limitBytes;
        RunTable runs;

        Partition(long limitBytes) {
            this.limitBytes = limitBytes;
            runs = new RunTable(StageSettings.DEFAULT);
            runs.limitTo(limitBytes);
        }

        void fold(List<FlatEvent> events) {
            Results results = new StageFeed().process(new Batch(runs, events));
            Script.append(all, results);
            all.refusals().addAll(results.refusals());
            all.failures().addAll(results.failures());
            all.shed().addAll(results.shed());
        }

        void restart() {
            runs.checkpointChanged(
                    (key, value) -> state.compute(key, (unused, old) -> value == null ? null : encoder.encode(value)));
            runs = new RunTable(StageSettings.DEFAULT);
            runs.limitTo(limitBytes);
            runs.restore(state.values().stream().map(Topic.STATE.decoder()::decode));
        }

        List<RunSummary> summariesOf(String run) {
            return all.summaries().stream()
                    .filter(each -> each.getRun().equals(run))
                    .toList();
        }
    }

    @Example
    void textCutInsideACharacterRestoresAndItsRunIsStillReported() {
        String longest = "x".repeat(1023) + "#";
        Script script = new Script(longest, "hotspot").start(0).gc(1000).gc(3 * 3_600_000, gc -> gc.setCause(longest));
        Partition partition = new Partition(Long.MAX_VALUE);
        for (Event event : script.events) {
            byte[] value = encoder.encode(event);
            for (int at = 1; at < value.length; at++) {
                value[at] = value[at] == '#' && value[at - 1] == 'x' ? "é".getBytes(UTF_8)[0] : value[at];
            }
            partition.fold(List.of(flatten(value)));
        }

        partition.restart();
        partition.fold(Script.flattened(partition.runs.idleMarkers()));

        assertThat(partition.summariesOf("x".repeat(1023) + "\uFFFD")).last().returns(2L, RunSummary::getCollections);
    }

    @Property(tries = 150, seed = "17")
    void whateverIsAdmittedIsFoldedWrittenAndRestored(@ForAll long seed) {
        Random random = new Random(seed);
        Partition partition = new Partition(Long.MAX_VALUE);
        for (Event event : RandomRuns.run("run", random, 150, true).events) {
            for (int field = Event.getClassSchema().getField("origin").pos();
                    field < event.getSchema().getFields().size();
                    field++) {
                makeExtreme(event.get(field), random);
            }
            byte[] value = encoder.encode(event);
            if (random.nextInt(4) == 0) {
                value[20 + random.nextInt(value.length - 20)] = (byte) random.nextInt();
            }
            try {
                partition.fold(List.of(flatten(value)));
            } catch (BadInputException deadLetter) {
                continue;
            }
            if (random.nextInt(30) == 0) {
                partition.restart();
            }
        }
        partition.fold(Script.flattened(partition.runs.idleMarkers()));

        assertThat(partition.all.failures()).isEmpty();
        ServiceTable services = new ServiceTable(StageSettings.DEFAULT, 1000);
        partition.all.shares().forEach(share -> services.add(share, 0, 0));
        for (var records : List.of(
                partition.all.alerts(), partition.all.windows(), partition.all.summaries(), services.takeRevised())) {
            records.forEach(record -> assertThat(encoder.encode(record).length).isLessThan(1 << 20));
        }
    }

    private static void makeExtreme(Object value, Random random) {
        if (value instanceof List<?> items) {
            items.forEach(item -> makeExtreme(item, random));
        } else if (value instanceof IndexedRecord record) {
            for (Schema.Field field : record.getSchema().getFields()) {
                if (record.get(field.pos()) instanceof Long && random.nextInt(8) == 0) {
                    record.put(field.pos(), EXTREMES[random.nextInt(EXTREMES.length)]);
                }
                makeExtreme(record.get(field.pos()), random);
            }
        }
    }

    @Example
    void aRunOnWhichTheStagesThrowIsSetAsideAndTheOthersGoOn() {
        Script bad = new Script("bad", "hotspot").start(0);
        bad.gc(1000, Script.kind(GcKind.full).andThen(gc -> gc.setCause("System.gc()")))
                .gc(2000)
                .gc(3000);
        Script good = new Script("good", "hotspot").start(0).gc(1000).end(2000);
        List<FlatEvent> events = Script.flattened(bad.events);
        events.get(2).kind = null;
        Partition partition = new Partition(Long.MAX_VALUE);

        partition.fold(events.subList(0, 3));
        partition.restart();
        partition.fold(events.subList(3, 4));
        partition.fold(Script.flattened(good.events));

        assertThat(partition.all.refusals())
                .extracting(Results.Refusal::reason)
                .containsExactly(
                        "the run's diagnoses were set aside after a fault in heapflux (java.lang.NullPointerException)",
                        "the run was set aside after a fault in heapflux (java.lang.NullPointerException)",
                        "the run was set aside");
        assertThat(partition.all.alerts())
                .last()
                .extracting(Alert::getMessage)
                .asString()
                .contains("was set aside");
        assertThat(partition.summariesOf("good")).isEqualTo(good.replay().summaries());
    }

    @Example
    void aFloodOfRunIdsShedsOnlyItsOwnServiceThoughAnotherIsLarger() {
        assertOnlyTheFloodIsShed(i -> "flood");
    }

    @Example
    void soDoesAFloodOfServiceNames() {
        assertOnlyTheFloodIsShed(i -> "flood-" + i);
    }

    private void assertOnlyTheFloodIsShed(IntFunction<String> serviceOfFlood) {
        int room = 500;
        List<Event> events = new ArrayList<>();
        List<Script> shop = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            shop.add(new Script("shop-" + i, "hotspot")
                    .start(0)
                    .gc(1000)
                    .gc(2000)
                    .end(3000));
            events.addAll(shop.get(i).events.subList(0, 2));
        }
        for (int i = 0; i < 5000; i++) {
            Event event = new Script("flood-" + i, "hotspot").gc(1000).events.get(0);
            event.setService(serviceOfFlood.apply(i));
            events.add(event);
        }
        shop.forEach(script -> events.addAll(script.events.subList(2, 4)));
        List<FlatEvent> flat = Script.flattened(events);

        Partition once = new Partition((long) room * Footprint.BASE_BYTES);
        once.fold(flat);
        Partition restarted = new Partition(once.limitBytes);
        for (int from = 0; from < flat.size(); from += 700) {
            restarted.fold(flat.subList(from, Math.min(flat.size(), from + 700)));
            restarted.restart();
            assertThat(restarted.runs.size()).isLessThanOrEqualTo(room);
        }

        assertThat(once.all.shed()).hasSizeGreaterThan(4700).allMatch(service -> service.startsWith("flood"));
        assertThat(once.summariesOf("flood-0")).last().returns(RunStatus.evicted, RunSummary::getStatus);
        assertThat(once.summariesOf("shop-7")).isEqualTo(shop.get(7).replay().summaries());
        assertThat(restarted.all.summaries()).isEqualTo(once.all.summaries());
        assertThat(restarted.state).hasSizeLessThanOrEqualTo(room + shop.size());
    }

    @Example
    void aFewRunsWithHugeEventsCountByTheirSize() {
        Partition partition = new Partition(10 << 20);
        for (int i = 0; i < 200; i++) {
            Script script = new Script("big-" + i, "hotspot").start(0);
            Map<String, String> labels = new HashMap<>();
            for (int label = 0; label < 64; label++) {
                labels.put("key" + label, "v".repeat(1000));
            }
            script.events.get(0).getStart().setLabels(labels);
            partition.fold(Script.flattened(script.events));
        }

        assertThat(partition.runs.size()).isBetween(30, 40);
    }

    private FlatEvent flatten(byte[] value) {
        FlatEvent flat = new FlatEvent();
        flattener.flatten(value, flat);
        return flat;
    }
}
