package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.CollectorTotals;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.events.WindowCount;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** All lines are synthetic. */
class AndroidTest {
    static final String GC = "Background concurrent copying GC freed 5(4KB) AllocSpace objects, 1(2KB) LOS objects,"
            + " 25% free, 3MB/4MB, paused 70us total 150ms";

    private static final String WAIT = "WaitForGcToComplete blocked Alloc on Background for 90ms";

    @Test
    void aDumpOfAndroid15GivesTheHeapWithoutACountOfObjects() {
        String dumps = Replay.fixture("android/anr-synthetic.log").replaceAll("; \\d+ objects", "");

        assertThat(Replay.of(dumps).bodies(Event::getTotals))
                .map(totals -> totals.getMinUsedBytes())
                .containsExactly(14 * Replay.MB, 1900 * Replay.KB);
    }

    @Test
    void aLogcatGivesEachProcessItsCollectionsPausesAndWaits() {
        Replay log = Replay.ofFixture("android/logcat-synthetic.log");

        assertThat(log.starts())
                .extracting(RunStart::getInstance, RunStart::getCollector, RunStart::getCoverage)
                .containsExactly(
                        tuple("2210", "concurrent copying", Coverage.filtered),
                        tuple("912", "concurrent mark compact", Coverage.filtered),
                        tuple("2210", "marksweep + semispace", Coverage.filtered));
        assertThat(log.collections())
                .extracting(GcCollection::getKind, GcCollection::getCause, GcCollection::getBlocking)
                .containsExactly(
                        tuple(GcKind.young, "Background", false),
                        tuple(GcKind.concurrent, "NativeAlloc", false),
                        tuple(GcKind.concurrent, "Alloc", true),
                        tuple(GcKind.full, "Explicit", true));
        assertThat(log.collections())
                .extracting(GcCollection::getFreedBytes)
                .containsExactly(4180 * KB, 21 * MB + 280 * KB, 912L, 70 * KB);
        assertThat(log.collections().get(0).getHeap()).isEqualTo(new Usage(null, 12 * MB, null, 18 * MB));
        assertThat(log.collections().get(0).getDurationNs()).isEqualTo(48_310_000);
        assertThat(log.pauseNanos())
                .containsExactly(6_204_000L, 91_000L, 410_000L, 41_007_000L, 120_000L, 1_104_000_000L);
        assertThat(log.stalls())
                .extracting(Stall::getKind, Stall::getThread, Stall::getCause, Stall::getDurationNs)
                .containsExactly(
                        tuple(StallKind.allocation, "main", "Alloc", 131_250_000L),
                        tuple(StallKind.collection, "thread 2231", "Explicit", 1_020_000_000L));
        assertThat(log.bodies(Event::getEnd)).extracting(RunEnd::getReason).containsExactly("the process died");
        assertThat(log.report().unrecognisedLines()).isZero();
        assertThat(log.notes()).contains("lower bounds");
    }

    @Test
    void aWaitMakesTheCollectionThatItOverlapsBlocking() {
        Replay log = Replay.of(line("00.000", 7, GC)
                + line("00.000", 8, GC)
                + line("00.001", 7, WAIT)
                + line("00.001", 7, WAIT)
                + line("00.500", 8, WAIT));

        assertThat(log.collections()).extracting(GcCollection::getBlocking).containsExactly(true, false);
        assertThat(log.stalls()).hasSize(3);
    }

    @Test
    void oddFiguresNeverDropAPause() {
        Replay log = Replay.of(GC.replace("70us", "0,800ns,2ms") + "\n"
                + GC.replace("5(4KB)", "18446744073709551611(-4KB)") + "\n"
                + GC.replace("Background", "NewCause").replace("25% free, ", "") + "\n");

        assertThat(log.pauseNanos()).containsExactly(0L, 800L, 2_000_000L, 70_000L, 70_000L);
        assertThat(log.collections().get(1).getFreedBytes()).isEqualTo(2 * KB);
        assertThat(log.collections().get(2).getHeap()).isNull();
    }

    @Test
    void damagedLinesAreCountedAndACutOneIsNot() {
        Replay log = Replay.of(GC + "\n" + GC.substring(0, 90) + "\nWaitForGcToComplete blocked for\n"
                + GC.substring(0, GC.length() - 1));

        assertThat(log.collections()).hasSize(1);
        assertThat(log.report().unrecognisedLines()).isEqualTo(2);
        assertThat(log.notes()).contains("cut short");
    }

    @Test
    void aProcessIdThatIsUsedAgainIsAnotherRun() {
        String first = line("00.000", 7, GC);
        for (String next : List.of(
                line("01.000", 1, "Start proc 7:com.example.shop/u0a9 for service") + line("02.000", 7, GC),
                line("02.000", 7, GC).replace("shop", "maps"))) {
            assertThat(Replay.of(first + next).runIds()).hasSize(2);
        }
        assertThat(Replay.of(first + line("02.000", 7, GC)).runIds()).hasSize(1);
    }

    @Test
    void aClockThatIsSetBackBeginsNoRunButUptimeThatFallsBackDoes() {
        String setBack = line("00.000", 7, GC) + line("02.000", 7, GC).replace("14:00", "13:00");
        String restarted = "900.000 7 7 I shop: " + GC + "\n30.000 7 7 I shop: " + GC + "\n";

        assertThat(Replay.of(setBack).runIds()).hasSize(1);
        assertThat(Replay.of(restarted).runIds()).hasSize(2);
    }

    @Test
    void theLongestSilentOfTooManyProcessesEnds() {
        StringBuilder log = new StringBuilder();
        for (int pid = 1; pid <= 1030; pid++) {
            log.append(line("00.000", pid, GC));
        }
        Replay replay = Replay.of(log.toString());
        assertThat(replay.collections()).hasSize(1030);
        assertThat(replay.bodies(Event::getEnd)).hasSize(6);
    }

    @Test
    void eachDumpIsARunWithItsExactTotals() {
        Replay trace = Replay.of(Replay.fixture("android/anr-synthetic.log").replace(": Sum", ":\tSum"));

        assertThat(trace.bodies(Event::getTotals).get(0))
                .isEqualTo(new Totals(
                        Instant.parse("2026-05-11T07:30:00.250Z").toEpochMilli() * 1_000_000,
                        17L,
                        1_518_000_000L,
                        2L,
                        301_900_000L,
                        7_950_000L,
                        88_125_000L,
                        310 * MB,
                        296 * MB,
                        14 * MB,
                        24 * MB,
                        List.of(
                                new CollectorTotals("concurrent copying", 5L, 905_400_000L, 3_150_000L, 1_210_000L),
                                new CollectorTotals(
                                        "young concurrent copying", 12L, 612_600_000L, 4_800_000L, 902_000L)),
                        List.of(
                                new WindowCount(0L, 31L),
                                new WindowCount(1L, 7L),
                                new WindowCount(3L, 1L),
                                new WindowCount(6L, 1L)),
                        List.of(new WindowCount(0L, 39L), new WindowCount(2L, 1L))));
        assertThat(trace.bodies(Event::getTotals).get(1).getCountRate()).isEmpty();
        assertThat(trace.starts()).extracting(RunStart::getInstance).containsExactly("4120", "4188");
        assertThat(trace.starts().get(0).getMaxHeapBytes()).isEqualTo(192 * MB);
        assertThat(trace.events().get(0).getService()).isEqualTo("com.example.shop");
        assertThat(trace.events().toString()).doesNotContain("secret");
    }

    @Test
    void aDumpOfAndroid5CountsByCollectorAndCannotTellBlocking() {
        String trace =
                Replay.fixture("android/anr-synthetic.log").replaceAll("(?m)^(Total (blocking )?GC|Histogram).*\n", "");
        Totals totals = Replay.of(trace).bodies(Event::getTotals).get(0);

        assertThat(totals.getCollections()).isEqualTo(17);
        assertThat(totals.getBlockingCollections()).isNull();
        assertThat(totals.getCountRate()).isNull();
    }

    @Test
    void aLastHistogramWithoutALineBreakCountsOnlyIfItIsWhole() {
        String trace = Replay.fixture("android/anr-synthetic.log");
        int end = trace.indexOf("\nNative bytes");

        assertThat(Replay.of(trace.substring(0, end)).bodies(Event::getTotals)).hasSize(1);
        assertThat(Replay.of(trace.substring(0, end - ",2:1".length())).events())
                .isEmpty();
    }

    @Test
    void aBugReportGivesItsLogcatAndItsDumps() {
        Replay report = Replay.of("== dumpstate: 2026-05-11 09:30:02\n------ SYSTEM LOG (logcat) ------\n"
                + Replay.fixture("android/logcat-synthetic.log") + "------ VM TRACES JUST NOW ------\n"
                + Replay.fixture("android/anr-synthetic.log"));

        assertThat(report.collections()).hasSize(4);
        assertThat(report.bodies(Event::getTotals)).hasSize(2);
        assertThat(report.runIds()).hasSize(5);
    }

    private static String line(String seconds, int pid, String message) {
        return "03-09 14:00:" + seconds + " " + pid + " " + pid + " I shop: " + message + "\n";
    }
}
