package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.RotatingLog.Way;
import io.heapflux.readers.follow.PipeFollower;
import io.heapflux.readers.text.CatchUp;
import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.events.Event;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the wall clock does to a log that has uptime too, and where a live log's stamps are placed. */
class WallClockTest {
    private static final Instant START = Instant.parse("2026-03-04T10:00:03Z");
    private static final DateTimeFormatter LOCAL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS").withZone(ZoneOffset.UTC);
    private static final List<Duration> STEPS = List.of(
            Duration.ofMillis(300),
            Duration.ofMinutes(-10),
            Duration.ofHours(1),
            Duration.ofDays(3),
            Duration.ofDays(-9000));

    /** GC N is at N + 1 seconds of uptime. */
    private enum Format {
        UNIFIED("[%1$s+0000][%2$d.000s][info][gc] GC(%3$d) Pause Young (Allocation Failure) 9M->1M(20M) 2.000ms\n"),
        JDK_8("%1$s+0000: %2$d.000: [GC (Allocation Failure)  9216K->1024K(20480K), 0.0020000 secs]\n"),
        OPENJ9("""
                <exclusive-start id="%4$d" timestamp="%1$s" intervalms="1000.000">
                </exclusive-start>
                <exclusive-end id="%5$d" timestamp="%1$s" durationms="0.000" />
                """);

        final String gc;

        Format(String gc) {
            this.gc = gc;
        }

        String log(int from, int to, IntFunction<Duration> error) {
            return IntStream.range(from, to)
                    .mapToObj(id -> String.format(
                            Locale.ROOT,
                            gc,
                            LOCAL.format(START.plusSeconds(id + 1).plus(error.apply(id))),
                            id + 1,
                            id,
                            2 * id + 2,
                            2 * id + 3))
                    .collect(Collectors.joining());
        }
    }

    @TempDir
    Path folder;

    @Test
    void aStepOrAMisdatedLineMovesNoEvent() {
        for (Format format : Format.values()) {
            List<Long> clean = times(Replay.of(format.log(0, 9, id -> Duration.ZERO)));
            for (Duration step : STEPS) {
                assertThat(times(Replay.of(format.log(0, 9, id -> id >= 4 ? step : Duration.ZERO))))
                        .as("%s stepped by %s", format, step)
                        .isEqualTo(clean);
                // Each of OpenJ9's pauses has two stamps, which would outvote the next.
                for (int line : format == Format.OPENJ9 ? List.of(1, 8) : List.of(0, 1, 2, 8)) {
                    assertThat(times(Replay.of(format.log(0, 9, id -> id == line ? step : Duration.ZERO))))
                            .as("%s with GC %d off by %s", format, line, step)
                            .isEqualTo(clean);
                }
            }
        }
    }

    @Test
    void aMisdatedHeaderMovesNoEvent() {
        String openJ9 = Replay.fixture("openj9/gencon.log");
        String unified = "[2026-03-04T10:00:03.004+0000][0.004s][info][gc] Using Serial\n"
                + Format.UNIFIED.log(0, 4, id -> Duration.ZERO);
        for (String log : List.of(openJ9, unified)) {
            assertThat(times(Replay.of(log.replaceFirst("2026-03-04", "2026-03-07"))))
                    .isEqualTo(times(Replay.of(log)));
        }
        assertThat(times(Replay.of(unified.replaceFirst("2026-03", "2026-13")))).isEqualTo(times(Replay.of(unified)));
    }

    @Test
    void timesFollowAWallClockThatDriftsFromTheUptime() {
        List<Long> times = times(Replay.of(Format.UNIFIED.log(0, 5000, id -> Duration.ofMillis(id / 10))));

        assertThat(Instant.EPOCH.plusNanos(times.get(5000)))
                .isEqualTo(START.plusSeconds(5000).plusMillis(499));
    }

    @Test
    void rotatedPartsStayOneRunInOrderWhereverTheClockWasSet() throws Exception {
        for (Format format : Format.values()) {
            List<Long> clean = times(Replay.of(format.log(0, 30, id -> Duration.ZERO)));
            for (int at : List.of(10, 15, 20)) {
                for (Duration step : List.of(Duration.ofMinutes(-10), Duration.ofDays(3))) {
                    RotatingLog log = new RotatingLog(Files.createTempDirectory(folder, "logs"));
                    for (int from = 0; from < 30; from += 10) {
                        log.write(format.log(from, from + 10, id -> id >= at ? step : Duration.ZERO));
                        log.rotate(Way.RENAME);
                    }
                    try (Sidecar sidecar = new Sidecar(folder.resolve("state"), log.file + "*")) {
                        sidecar.waitForSilence();
                        assertThat(sidecar.received().runIds()).hasSize(1);
                        assertThat(times(sidecar.received()))
                                .hasSameSizeAs(clean)
                                .isSorted();
                    }
                    assertThat(times(Replay.of(log.file.getParent())))
                            .as("%s, %s at %d", format, step, at)
                            .isEqualTo(clean);
                }
            }
        }
    }

    @Test
    void aRestartedCollectorMissesNothingBehindAStepBack() throws Exception {
        RotatingLog log = new RotatingLog(folder.resolve("logs"));
        IntFunction<Duration> error = id -> Duration.ofMinutes(id >= 5 ? -10 : 0);
        try (Sidecar sidecar = new Sidecar(folder.resolve("state"), log.file + "*")) {
            for (int from = 0; from < 30; from += 10) {
                log.write(Format.JDK_8.log(from, from + 10, error));
                sidecar.waitForSilence();
                log.rotate(Way.RENAME);
                log.deleteRotatedParts();
                sidecar.restart();
            }
            assertThat(sidecar.received().runIds()).hasSize(1);
            assertThat(sidecar.received().collections()).hasSize(30);
        }
    }

    @Test
    void aPipeWhoseRepeatedBacklogBeginsBehindAStepGoesOnWithItsRun() throws Exception {
        IntFunction<Duration> error = id -> Duration.ofMinutes(id >= 4 ? -10 : 0);
        try (Sidecar sidecar = new Sidecar(folder, folder + "/none")) {
            for (String backlog : List.of(Format.UNIFIED.log(0, 10, error), Format.UNIFIED.log(6, 20, error))) {
                PipeFollower pipe = new PipeFollower(Replay.DEFAULTS, sidecar::store, sidecar.findings);
                pipe.append(backlog.getBytes(UTF_8), backlog.length(), 0);
                pipe.settle();
                pipe.release(folder);
                pipe.save(folder);
            }
            assertThat(sidecar.received().runIds()).hasSize(1);
            assertThat(sidecar.received().collections()).hasSize(20);
        }
    }

    @Test
    void aLiveRunComesBackToThePresentAfterItsMachineWasSuspended() throws Exception {
        Duration toNow = Duration.between(START, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        List<Event> events = follow(Format.UNIFIED.log(0, 8, id -> id < 4 ? toNow.minusHours(8) : toNow));

        assertThat(events.get(5).getEndNs() - events.get(4).getEndNs())
                .isEqualTo(Duration.ofHours(8).plusSeconds(1).toNanos());
        assertThat(events.get(8).getEndNs() - events.get(5).getEndNs())
                .isEqualTo(Duration.ofSeconds(3).toNanos());
    }

    @Test
    void aLiveRunWithoutDatesDoesSoByTheCollectorsClocks() {
        long hourNs = Duration.ofHours(1).toNanos();
        AtomicLong wall = new AtomicLong(100 * hourNs);
        CatchUp catchUp = new CatchUp(0, wall::get, () -> 0);
        assertThat(catchUp.shiftNs(90 * hourNs, 0)).as("a backlog").isZero();

        wall.addAndGet(8 * hourNs);
        assertThat(catchUp.shiftNs(99 * hourNs, 0))
                .as("from before the suspension")
                .isZero();
        assertThat(catchUp.shiftNs(100 * hourNs, 0)).isEqualTo(8 * hourNs);
    }

    @Test
    void liveStampsWithoutAZoneAreInTheCollectors() throws Exception {
        String art =
                " 700 710 I com.shop: Explicit concurrent copying GC freed 10(1KB) AllocSpace objects, 0(0B) LOS objects, 50% free, 2MB/4MB, paused 1ms total 9ms\n";
        String ark =
                " 700 710 I C03F00/ArkCompiler: [gc]  [ HPP YoungGC ] 9.5 (12) -> 2.5 (4) MB, 45.5(+0)ms, Memory reach limit\n";
        Instant then = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofHours(2));
        ZoneId west = ZoneId.of("America/Phoenix");
        TimeZone own = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(west));
        try {
            for (String layout :
                    List.of("uuuu-MM-dd HH:mm:ss.SSS", "MM-dd HH:mm:ss.SSS", "uuuu-MM-dd HH:mm:ss.SSS Z")) {
                String stamp = DateTimeFormatter.ofPattern(layout)
                        .format(then.atZone(layout.endsWith("Z") ? ZoneOffset.ofHours(2) : west));
                for (String line : List.of(art, ark)) {
                    List<Event> events = follow(stamp + line);
                    assertThat(Instant.EPOCH.plusNanos(
                                    events.get(events.size() - 1).getEndNs()))
                            .as(stamp + line)
                            .isEqualTo(then);
                }
            }
            TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
            List<Event> autumn = follow("2026-11-01 01:59:59.000" + art + "2026-11-01 01:00:01.000" + art);
            assertThat(Instant.EPOCH.plusNanos(autumn.get(autumn.size() - 1).getEndNs()))
                    .isEqualTo("2026-11-01T06:00:01Z");
        } finally {
            TimeZone.setDefault(own);
        }
    }

    /** Pipes a log into a collector line by line. */
    private static List<Event> follow(String log) throws Exception {
        List<Event> events = new ArrayList<>();
        PipeFollower pipe = new PipeFollower(Replay.DEFAULTS, events::add, new Findings());
        pipe.release(null);
        for (String line : log.lines().map(text -> text + "\n").toList()) {
            pipe.append(line.getBytes(UTF_8), line.length(), 0);
            pipe.settle();
        }
        return events;
    }

    private static List<Long> times(Replay replay) {
        return replay.bodies(Event::getEndNs);
    }
}
