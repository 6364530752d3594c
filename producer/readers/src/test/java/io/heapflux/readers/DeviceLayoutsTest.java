package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The prefixes and clocks of logcat and hilog. All lines are synthetic. */
class DeviceLayoutsTest {
    private static final String ARK = "[gc]  [ HPP YoungGC ] 4 (8) -> 2 (8) MB, 3.5(+0)ms, Memory reach limit";
    private static final String TIME = "2001-03-09T14:00:01.120Z";

    @Test
    void everyLogcatLayoutGivesItsProcessAndTime() {
        art("03-09 14:00:01.120  2210  2219 I a.shop  : @", "2210", "a.shop", TIME);
        art("03-09 14:00:01.120 10188  2210  2219 I a.shop  : @", "2210", "a.shop", TIME);
        art("03-09 14:00:01.120  root  2210  2219 I zygote64: @", "2210", null, TIME);
        art("03-09 14:00:01.120 10188: 2210  2219 I a.shop:push: @", "2210", "a.shop:push", TIME);
        art("03-09 14:00:01.120 I/a.shop  ( 2210): @", "2210", "a.shop", TIME);
        art("03-09 14:00:01.120 I/art     (10188: 2210): @", "2210", null, TIME);
        art("I/a.shop  (12210): @", "12210", "a.shop", null);
        art("I/a.shop  : @", null, "a.shop", null);
        art("I( 2210) @  (a.shop)", "2210", "a.shop", null);
        art("I(10188: 2210) @  (a.shop)", "2210", "a.shop", null);
        art("I( 2210: 2219) @", "2210", null, null);
        art("I(10188:12210:12219) @", "12210", null, null);
        art("[ 03-09 14:00:01.120  2210: 2219 I/a.shop   ]\n@\n", "2210", "a.shop", TIME);
        art("[ 03-09 14:00:01.120  root:12210:12219 I/a.shop ]\n@\n", "12210", "a.shop", TIME);
        art("@", null, null, null);
        art("\033[38;5;40m03-09 14:00:01.120  2210  2219 I a.shop  : @\033[0m", "2210", "a.shop", TIME);
        art("2024-03-09 15:30:01.120456 +0130  2210  2219 I art: @", "2210", null, "2024-03-09T14:00:01.120456Z");
        art("         1710000000.123456789  2210  2219 I art: @", "2210", null, "2024-03-09T16:00:00.123456789Z");
        art("   512.250  2210  2219 I art     : @", "2210", null, "1970-01-01T00:08:32.250Z");
        art("03-09 14:00:01.120 2210-2219/com.a.shop I/art: @", "2210", "com.a.shop", TIME);
        art("03-09 14:00:01.120 2210-2219/? I/a.shop: @", "2210", "a.shop", TIME);
        art("2001-03-09 14:00:01.120  2210-2219  a.shop    com.a.shop    I  @", "2210", "com.a.shop", TIME);
        art("14:00:01.120 com.a.shop     I  @", null, "com.a.shop", "2001-01-01T14:00:01.120Z");
        art("[device 3] some tool said: @", null, null, null);
    }

    @Test
    void everyHilogLayoutGivesItsProcessAndTime() {
        ark("03-09 14:00:01.120  5120  5120 I C03f00/ArkCompiler: @", "5120", null, TIME);
        ark("03-09 14:00:01.120  5120  5120 I C03F00/com.a.notes/ArkCompiler: @", "5120", "com.a.notes", TIME);
        ark("CST 2001-03-09 14:00:01.120  5120  5120 I C03f00/ArkCompiler: @", "5120", null, TIME);
        ark(
                "03-09 14:00:01.120   5120-5131    C03f00/ArkCompiler   com.a.notes   I     @",
                "5120",
                "com.a.notes",
                TIME);
        ark("03-09 14:00:01.120   5120-5131    C03f00/ArkCompiler   com.ex...notes  I   @", "5120", null, TIME);
        ark("03-09 14:00:01.120   5120...5131  C03f00/ArkCompiler   I     @", "5120", null, TIME);
        ark("C03F00/ArkCompiler: @", null, null, null);
        ark("@", null, null, null);
    }

    @Test
    void onlyTheDialectOfALogClaimsIt() {
        String app = "03-09 14:00:01.000  7  7 I Shop: [main][gc] GC(1) Pause for thought\n";
        assertThat(runtimeOf(app + AndroidTest.GC)).isEqualTo("art");
        assertThat(runtimeOf(app + ARK)).isEqualTo("ark");
        assertThat(runtimeOf("# nightly (run 7)\n[gc] GC(0) Pause Young (Allocation Failure) 9M->1M(31M) 2.100ms"))
                .isEqualTo("hotspot");
    }

    @Property(tries = 60, seed = "1")
    void stampsWithoutAYearKeepTheirIntervalsAndTakeAGivenYear(@ForAll long seed) {
        Random random = new Random(seed);
        LocalDateTime time = LocalDateTime.of(2020 + random.nextInt(8), random.nextBoolean() ? 12 : 2, 25, 0, 0)
                .plusHours(random.nextInt(150));
        List<Instant> times = new ArrayList<>();
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < 20; i++, time = time.plusMinutes(random.nextInt(1400))) {
            times.add(time.toInstant(ZoneOffset.UTC));
            log.append(time.format(DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSS")))
                    .append(" 7 7 I art: " + AndroidTest.GC + "\n");
        }
        Instant near = times.get(0).plus(Duration.ofDays(random.nextInt(200) - 100));

        assertThat(collectionTimes(Replay.of(log.toString(), new ReadOptions(null, null, Map.of(), near))))
                .isEqualTo(times);
        List<Instant> assumed = collectionTimes(Replay.of(log.toString()));
        Duration offset = Duration.between(assumed.get(0), times.get(0));
        assertThat(assumed).map(each -> each.plus(offset)).isEqualTo(times);
    }

    private static String runtimeOf(String log) {
        return Replay.of(log + "\n").events().get(0).getRuntime();
    }

    private static void art(String layout, String pid, String service, String time) {
        assertLayout(layout.replace("@", AndroidTest.GC), "Background", pid, service, time);
    }

    private static void ark(String layout, String pid, String service, String time) {
        assertLayout(layout.replace("@", ARK), "Memory reach limit", pid, service, time);
    }

    private static void assertLayout(String line, String cause, String pid, String service, String time) {
        Replay log = Replay.of(line + "\n");
        String fileName = Replay.of(ARK + "\n").events().get(0).getService();
        assertThat(log.collections()).as(line).hasSize(1);
        assertThat(log.collections().get(0).getCause()).as(line).isEqualTo(cause);
        assertThat(log.starts().get(0).getInstance()).as(line).isEqualTo(pid);
        assertThat(log.events().get(0).getService()).as(line).isEqualTo(service == null ? fileName : service);
        assertThat(collectionTimes(log)).as(line).isEqualTo(time == null ? List.of() : List.of(Instant.parse(time)));
    }

    private static List<Instant> collectionTimes(Replay log) {
        return log.bodies((Event event) -> event.getCollection() == null || event.getEndNs() == null
                ? null
                : Instant.EPOCH.plusNanos(event.getEndNs()));
    }
}
