package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapflux.engine.GcReason;
import io.heapflux.engine.GcType;
import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.Mutator;
import io.heapflux.pipeline.report.JsonReport;
import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.report.RuntimeReport;
import io.heapflux.pipeline.report.TextReport;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.events.Event;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Android's and Ark's logs, through the readers, the stages and the reports. */
class MobileLogsTest {
    private static final String SYNTHETIC_DUMP = """
            Total mutator paused time: 7.951ms
            Total time waiting for GC to complete: 88.125ms
            Total GC count: 17
            Total GC time: 1.518s
            Total blocking GC count: 2
            Total blocking GC time: 301.900ms
            Histogram of GC count per 10000 ms: 0:31,1:7,3:1,6:1
            Histogram of blocking GC count per 10000 ms: 0:39,2:1
            """;

    @Test
    void aDumpShowsItsExactTotalsAndNothingElse() throws IOException {
        List<Event> events = read(SYNTHETIC_DUMP);
        JsonNode run = json(events).at("/runs/0");

        assertThat(run.get("collections").longValue()).isEqualTo(17);
        assertThat(run.get("blockingCollections").longValue()).isEqualTo(2);
        assertThat(run.get("blockingTimeMs").doubleValue()).isEqualTo(301.9);
        assertThat(run.at("/totals/pausedNs").longValue()).isEqualTo(7_951_000);
        assertThat(run.at("/countRate/all/3/value").longValue()).isEqualTo(6);
        assertThat(List.of("fullCollections", "longGcs", "longFullGcs", "pauses", "stalls", "pausedShare"))
                .allMatch(name -> run.get(name).isNull());
        assertThat(print(RuntimeReport.art(), events)).isEqualTo("""
                art.gc.gc-count: 17
                art.gc.gc-time: 1518
                art.gc.blocking-gc-count: 2
                art.gc.blocking-gc-time: 301
                art.gc.gc-count-rate-histogram: 0:31,1:7,3:1,6:1
                art.gc.blocking-gc-count-rate-histogram: 0:39,2:1
                """);
        assertThat(print(new TextReport(), events))
                .contains("17 for 1.518 s", "2 for 301.9 ms", "7.951 ms", "0:31,1:7,3:1,6:1", "0:39,2:1");
        assertThat(print(new TextReport(), read(SYNTHETIC_DUMP.repeat(6))))
                .contains("6 dumps")
                .containsPattern("17 for 1.518 s +2 for 301.9 ms +7.951 ms +0:31,1:7,3:1,6:1 +0:39,2:1");
    }

    @Test
    void whatTheArkLayoutPrintsOfTheEngineReadsBack() throws IOException {
        List<Event> events = new ArrayList<>(engineRun("notes", 1));
        events.addAll(engineRun("maps", 2));
        JsonNode before = json(events);
        JsonNode after = json(read(print(RuntimeReport.ark(), events)));

        assertThat(after.get("runs")).hasSize(2);
        for (String run : List.of("/runs/0/", "/runs/1/")) {
            for (String figure : List.of(
                    "service", "instance", "collections", "fullCollections", "blockingCollections", "pauses/count")) {
                assertThat(after.at(run + figure)).as(figure).isEqualTo(before.at(run + figure));
            }
            for (String figure : List.of(
                    "pauses/totalMs", "pauses/minMs", "pauses/maxMs", "aliveRate", "survival/ofCommitted/survival")) {
                assertThat(after.at(run + figure).doubleValue())
                        .as(figure)
                        .isPositive()
                        .isCloseTo(before.at(run + figure).doubleValue(), withinPercentage(0.001));
            }
        }
        assertThat(pauseAlerts(after)).hasSizeGreaterThan(10).isEqualTo(pauseAlerts(before));
        assertThat(states(read(print(RuntimeReport.ark(), events)))).isEqualTo(states(events));
    }

    /** Each reading of its clock takes milliseconds, so that pauses lie on both sides of the thresholds. */
    private static List<Event> engineRun(String service, long seed) {
        Random random = new Random(seed);
        AtomicLong nowNs = new AtomicLong();
        AtomicLong stepNs = new AtomicLong(1000);
        List<Event> events = new CopyOnWriteArrayList<>();
        HeapSettings settings = HeapSettings.of(service)
                .withInstance("phone-" + seed, Map.of())
                .withClock(() -> nowNs.addAndGet(stepNs.get()));
        try (Heap heap = Heap.create(settings, events::add);
                Mutator mutator = heap.attach()) {
            long table = mutator.allocate(500, 0);
            for (int round = 0; round < 40; round++) {
                for (int i = 0; i < 300; i++) {
                    int scope = mutator.openScope();
                    mutator.setReference(table, random.nextInt(500), mutator.allocate(0, random.nextInt(1000)));
                    mutator.closeScope(scope);
                }
                stepNs.set(1000L * (1 + random.nextInt(12_000)));
                heap.setBackground(random.nextBoolean());
                heap.setSensitive(random.nextInt(5) == 0);
                heap.setStartingUp(round < 3);
                GcReason reason = random.nextInt(3) == 0 ? GcReason.IDLE : GcReason.EXTERNAL_TRIGGER;
                if (round % 5 == 4) {
                    heap.startMarking(reason);
                    if (random.nextBoolean()) {
                        heap.awaitMarking();
                    }
                    mutator.finishMarking(reason);
                } else {
                    mutator.collect(
                            List.of(GcType.YOUNG, GcType.YOUNG, GcType.OLD, GcType.COMPRESS)
                                    .get(round % 5),
                            reason);
                }
            }
        }
        return events;
    }

    /** The layout has no stalls. */
    private static List<String> pauseAlerts(JsonNode report) {
        List<String> alerts = new ArrayList<>();
        for (JsonNode alert : report.get("alerts")) {
            if (alert.get("rule").asText().equals("long-gc")
                    && alert.get("stallKind").isNull()) {
                alerts.add(alert.get("message").asText() + alert.get("appState"));
            }
        }
        return alerts;
    }

    private static List<String> states(List<Event> events) {
        return events.stream()
                .filter(event -> event.getCollection() != null)
                .map(event -> String.valueOf(event.getCollection().getAppState()))
                .toList();
    }

    private static List<Event> read(String log) {
        List<Event> events = new ArrayList<>();
        long unrecognised = Inputs.open(List.of("-"), new ByteArrayInputStream(log.getBytes(UTF_8)))
                .read(new ReadOptions(null, null, Map.of(), null), events::add, bytes -> {})
                .unrecognisedLines();
        assertThat(unrecognised).isZero();
        return events;
    }

    private static JsonNode json(List<Event> events) throws IOException {
        return new ObjectMapper().readTree(print(new JsonReport(), events));
    }

    private static String print(Report report, List<Event> events) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (report) {
            Replay replay = new Replay(report::add);
            events.forEach(replay);
            replay.finish();
            assertThat(replay.notes()).isEmpty();
            report.write(new Report.Input(0, 0, List.of()), out);
        }
        return out.toString(UTF_8);
    }
}
