package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.readers.Wrapping.Row;
import io.heapflux.readers.follow.PipeFollower;
import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as log systems and their tools hand them over. */
class ExportsTest {
    private static final Instant START = Instant.parse("2027-01-02T03:04:05Z");
    private static final long START_NS = START.getEpochSecond() * 1_000_000_000L;
    private static final String ART = "Background concurrent copying GC freed 29(4971KB) AllocSpace objects,"
            + " 0(0B) LOS objects, 60% free, 20MB/50MB, paused 267us total 134.205ms";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CLOUDWATCH"})
    void aWrapperNamesTheService(Wrapping wrapping) {
        Replay replay = Replay.of(wrapping.wrap(rows(3)));

        assertThat(replay.events()).extracting(Event::getService).containsOnly("cart");
    }

    @Test
    void theUsersNamesBeatTheWrappers() {
        String log = Wrapping.KUBECTL.wrap(rows(3));
        Replay named = Replay.of(log, new ReadOptions("shop", "a", Map.of(), null));

        assertThat(Replay.of(log).starts()).extracting("instance").containsExactly("cart-7d9c5b6f4-x2k9p/app");
        assertThat(named.starts()).extracting("instance").containsExactly("a");
        assertThat(named.events()).extracting(Event::getService).containsOnly("shop");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[%1$d.000s][info][gc] GC(%1$d) Pause Young (Allocation Failure) 9M->2M(64M) 1.000ms",
                "GC(%d) Pause Young (Allocation Failure) 9M->2M(64M) 1.000ms",
                "%d.000: [GC (Allocation Failure)  9000K->2000K(64000K), 0.0001000 secs]",
                "[GC (Allocation Failure)  900%dK->2000K(64000K), 0.0010000 secs]",
                "[7:0x5f00]     %d000 ms: Scavenge 9.0 (12.0) -> 2.0 (12.0) MB, 1.00 / 0.00 ms  allocation failure;",
                "[%1$d.000s] GC(%1$d) Pause Incremental GC (Collect on allocation) 19.50M->2.50M 2.192ms",
                "[Incremental GC (CollectOnAllocation) 900%dK->2000K, 0.0010000 secs]",
                "I/art( 2470): " + ART,
                "01-02 03:04:0%2$d.000  2470  2471 I art: " + ART
            })
    void aLogWithoutDatesGetsItsWrappers(String layout) {
        String template = layout.replace("% ", "%% ");
        List<Row> rows = IntStream.rangeClosed(1, 3)
                .mapToObj(i -> new Row("cart", START.plusSeconds(i), template.formatted(i, i + 5)))
                .toList();

        Replay replay = Replay.of(Wrapping.JOURNAL_JSON.wrap(rows));

        assertThat(replay.bodies(e -> e.getCollection() == null ? null : (e.getEndNs() - START_NS) / 1_000_000))
                .containsExactly(1000L, 2000L, 3000L);
        assertThat(replay.notes()).doesNotContain("no dates", "no times", "no year");
    }

    @Test
    void aGivenStartTimeBeatsTheWrappersDate() {
        ReadOptions options = new ReadOptions(null, null, Map.of(), START.minusSeconds(60));

        assertThat(Replay.of(Wrapping.LOKI.wrap(rows(2)), options)
                        .events()
                        .get(0)
                        .getEndNs())
                .isEqualTo(START_NS - 60_000_000_000L);
    }

    @Test
    void aDocumentOnOneLineIsReadBeyondTheLimitOfALine() {
        List<Row> rows = rows(40_000);
        List<Long> pauses = Replay.of(Wrapping.KUBECTL.wrap(rows)).pauseNanos();
        Collections.reverse(rows);

        Replay replay = Replay.of(Wrapping.CLOUDWATCH.wrap(rows));

        assertThat(replay.pauseNanos()).hasSize(40_000).isEqualTo(pauses);
        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.notes()).doesNotContain("1 MiB", "cut short");
    }

    @Test
    void aDamagedOrCutDocumentLosesOneRecordAndSaysSo() {
        String whole = Wrapping.CLOUD_LOGGING.wrap(rows(5));

        Replay cut = Replay.of(whole.substring(0, whole.indexOf("GC(4)")));
        Replay damaged = Replay.of(whole.replace("GC(2) Pause", "GC(2)\" Pause"));

        assertThat(cut.collections()).hasSize(4);
        assertThat(cut.notes()).contains("is cut short");
        assertThat(damaged.collections()).hasSize(4);
        assertThat(damaged.report().unrecognisedLines()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"at\":1,\"entry\":{\"raw\":\"%s\"}}",
                "{\"log\":\"%s\",\"stream\":\"stdout\",\"time\":\"2027-01-02T03:04:05Z\"}",
                "{\"line\":\"2027-01-02T03:04:05Z stdout F \\u001b[32m%s\\u001b[0m\"}",
                "\"2027-01-02 03:04:05\",\"%s\",\"host-a\"",
                "2027-01-02T03:04:05.000000+00:00 ecs/cart/0af3 %s",
                "cart app %s",
                "{\"message\":\"%s\",}",
                "2027-01-02T03:04:05+00:00 app[web.1]: %s"
            })
    void theMessageIsFoundInOtherShapes(String layout) {
        assertThat(Replay.of(lines(3, i -> layout.formatted(pause(i)))).collections())
                .hasSize(3);
    }

    @Test
    void theJournalGivesAColouredMessageAsBytes() {
        String log = lines(
                3, i -> "{\"MESSAGE\":" + Arrays.toString(("\u001b[1m" + pause(i) + "\u001b[m").getBytes(UTF_8)) + "}");

        assertThat(Replay.of(log).collections()).hasSize(3);
    }

    @Test
    void theLinesOfOneRecordKeepTheirOrder() {
        List<Row> rows = new ArrayList<>();
        String log = Replay.fixture("legacy/g1-8.log");
        for (String record : log.split("\n(?=\\d)", -1)) {
            rows.add(0, new Row("cart", START.plusSeconds(rows.size()), record));
        }

        assertThat(Replay.of(Wrapping.KIBANA_CSV.wrap(rows)).collections())
                .isEqualTo(Replay.of(log).collections());
    }

    @ParameterizedTest
    @ValueSource(strings = {"g1-17.log", "legacy/g1-8.log"})
    void linesOfOneDateMayStayOldestFirst(String name) {
        List<Row> rows = new ArrayList<>();
        int records = 0;
        for (String line : Replay.fixture(name).lines().toList()) {
            rows.add(new Row("cart", START.plusSeconds(records), line));
            records += line.contains("User=") || line.contains("[Times: ") ? 1 : 0;
        }
        rows.sort(Comparator.comparing(Row::millis).reversed());

        assertThat(Replay.of(Wrapping.ELASTICSEARCH.wrap(rows)).collections())
                .isEqualTo(Replay.ofFixture(name).collections());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Picked up JAVA_TOOL_OPTIONS: -Xlog:gc:stdout:uptime,time,pid", "Started, host", "{", "["})
    void anApplicationsFirstLineDoesNotMakeAnExport(String first) {
        String log = Replay.fixture("legacy/cms-8.log");

        assertThat(Replay.of(first + "\n" + log).withoutProvenance())
                .isEqualTo(Replay.of(log).withoutProvenance());
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%d]", "[%d][77]", "[host-%d][1]", "[host-%d]"})
    void decoratorsKeepJvmsApart(String ids) {
        IntFunction<String> line = i -> pause(i / 2).replace("[info]", ids.formatted(100 + i % 2) + "[info]");
        String headers = lines(2, i -> "[0.001s]" + ids.formatted(100 + i) + "[info][gc] Using Serial");

        for (String log : List.of(headers + lines(20, line), lines(20, line))) {
            Replay replay = Replay.of(log);

            assertThat(replay.runIds()).hasSize(2);
            assertThat(replay.collections()).hasSize(20);
            assertThat(replay.bodies(Event::getEnd)).isEmpty();
            assertThat(replay.starts())
                    .extracting("instance")
                    .doesNotHaveDuplicates()
                    .last()
                    .asString()
                    .contains("101");
        }
    }

    @Test
    void threadIdsDoNotSplitAJvm() {
        String log = Replay.fixture("g1-17.log")
                .lines()
                .map(line -> line.replace(
                        "[info]",
                        line.contains(") Concurrent") ? "[9][info]" : line.contains("GC(") ? "[8][info]" : "[7][info]"))
                .collect(Collectors.joining("\n", "", "\n"));

        assertThat(log).contains("[7]", "[8]", "[9]");
        assertThat(Replay.of(log).runIds()).hasSize(1);
        assertThat(Replay.of(log.substring(log.indexOf('\n', log.indexOf("GC(0)")) + 1))
                        .runIds())
                .hasSize(1);
    }

    @Test
    void aRestartUnderANewPidEndsTheRunBefore() {
        Replay replay = Replay.of(lines(6, i -> "Jan  2 03:04:05 host-a java[" + i / 3 + "]: " + pause(i % 3)));

        assertThat(replay.starts()).extracting("instance").containsExactly("host-a:0", "host-a:1");
        assertThat(replay.bodies(Event::getEnd)).extracting("reason").containsExactly("another run began");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 50})
    void jvmsThatNothingNamesAreNoted(int lead) {
        assertThat(Replay.of(lines(20, i -> pause(i / 2 + lead * (i % 2)))).notes())
                .contains("seems to mix the lines of several processes");
    }

    @Test
    void pausesThatOverlapShowAMixButRestartsDoNot() {
        String pause = "%d.%d00: [GC pause (G1 Evacuation Pause) (young) 90M->20M(256M), 0.5000000 secs]";

        assertThat(Replay.of(lines(20, i -> pause.formatted(9 + i / 2, i % 2))).notes())
                .contains("seems to mix");
        assertThat(Replay.of(lines(40, i -> pause.formatted(9 + i % 10, 0))).notes())
                .doesNotContain("seems to mix");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INFO   | jvm 1    | 2027/01/02 03:04:05 | ", "03:04:05,678 INFO  [stdout] "})
    void aBannerIsFoundBehindAPrefix(String prefix) {
        String log = Replay.fixture("legacy/cms-8.log");

        Replay replay = Replay.of((log + log).replaceAll("(?m)^", prefix));

        assertThat(replay.starts())
                .extracting("runtimeVersion", "maxHeapBytes", "usedBytes")
                .isEqualTo(Replay.of(log + log).starts().stream()
                        .map(start -> tuple(start.getRuntimeVersion(), start.getMaxHeapBytes(), 0L))
                        .toList())
                .allMatch(facts -> !facts.toList().contains(null));
    }

    @Test
    void androidsProcessesKeepTheirIdsBehindFlutter() {
        Replay replay = Replay.of("[ +187 ms] I/zygote64( 2470): " + ART + "\n[        ] I/zygote64(14899): " + ART
                + "\n[+1204 ms] I/zygote64( 2470): " + ART + "\n");

        assertThat(replay.starts()).extracting("instance").containsExactly("2470", "14899");
        assertThat(replay.collections()).hasSize(3);
    }

    @Test
    void androidStudiosExportGivesProcessesAndTimes() {
        String messages = IntStream.range(0, 2)
                .mapToObj(i -> """
                        {
                          "header": {
                            "logLevel": "INFO", "pid": 247%1$d, "tid": 9, "applicationId": "com.example",
                            "processName": "com.example.app%1$d", "tag": "example app",
                            "timestamp": {"seconds": %2$d, "nanos": 5000000}
                          },
                          "message": "%3$s"
                        }""".formatted(i, START.getEpochSecond(), ART))
                .collect(Collectors.joining(",\n"));

        Replay replay = Replay.of("{\n\"metadata\": {\"filter\": \"\"},\n\"logcatMessages\": [\n" + messages + "]\n}");

        assertThat(replay.starts()).extracting("instance").containsExactly("2470", "2471");
        assertThat(replay.events())
                .filteredOn(event -> event.getCollection() != null)
                .extracting(Event::getService, Event::getEndNs)
                .containsExactly(
                        tuple("com.example.app0", START_NS + 5_000_000),
                        tuple("com.example.app1", START_NS + 5_000_000));
    }

    @Test
    void rotatedPartsThatRunBackwardsAreJoined() throws IOException {
        Files.writeString(folder.resolve("gc.log.1"), lines(3000, i -> pause(2999 - i)));
        Files.writeString(folder.resolve("gc.log"), lines(3000, i -> pause(5999 - i)));

        Replay replay = Replay.of(folder);

        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.collections()).hasSize(6000);
        assertThat(replay.notes()).doesNotContain("missing");
    }

    @ParameterizedTest
    @EnumSource(names = {"KUBECTL", "CLOUD_LOGGING", "LOKI", "KIBANA_CSV"})
    void aFollowerReadsAnExportThatRunsBackwardsOnceAcrossRestarts(Wrapping wrapping) throws Exception {
        List<Row> rows = rows(1500);
        Collections.reverse(rows);
        Path file = Files.writeString(folder.resolve("export.log"), wrapping.wrap(rows));

        try (Sidecar sidecar = new Sidecar(folder.resolve("state"), file.toString())) {
            sidecar.poll();
            sidecar.restart();
            sidecar.waitForSilence();
            sidecar.restart();
            sidecar.waitForSilence();

            assertThat(sidecar.received().pauseNanos())
                    .isEqualTo(Replay.of(file).pauseNanos());
            assertThat(sidecar.received().runIds()).hasSize(1);
            assertThat(sidecar.repeats).isZero();
        }
    }

    @Test
    void aPipeThatRunsBackwardsIsPutInOrderOrElseNamed() throws Exception {
        Findings atOnce = new Findings();
        Findings slowly = new Findings();
        String log = lines(10, i -> pause(9 - i));

        assertThat(pipe(List.of(log), atOnce)).extracting(Event::getRun).hasSize(11);
        pipe(log.lines().map(line -> line + "\n").toList(), slowly);

        assertThat(atOnce.notes()).noneMatch(note -> note.contains("newest line first"));
        assertThat(slowly.notes()).anyMatch(note -> note.contains("newest line first"));
    }

    private static List<Event> pipe(List<String> pieces, Findings findings) throws Exception {
        List<Event> events = new ArrayList<>();
        PipeFollower follower = new PipeFollower(Replay.DEFAULTS, events::add, findings);
        follower.release(null);
        for (String piece : pieces) {
            follower.append(piece.getBytes(UTF_8), piece.length(), 0);
        }
        follower.end();
        return events;
    }

    private static List<Row> rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Row("cart", START.plusSeconds(i + 1), pause(i)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String pause(int id) {
        return "[" + (id + 1) + ".000s][info][gc] GC(" + id + ") Pause Young (Allocation Failure) 9M->2M(64M) 1."
                + (100 + id % 900) + "ms";
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}
