package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The fixtures were written by Node. The lines in this file are synthetic. */
class V8Test {
    private static final String CRASH = Replay.fixture("v8/node20-out-of-memory.log");
    private static final String SIZES = " 8.0 (10.0) -> 4.5 (12.0) MB, ";

    @Test
    void node4RepeatsTheIsolateBeforeItsPairs() {
        Replay replay = Replay.ofFixture("v8/node4-nvp-synthetic.log");

        assertThat(replay.pauseNanos()).containsExactly(1_200_000L, 900_000L, 12_500_000L, 700_000L);
        assertThat(replay.starts()).map(RunStart::getInstance).containsExactly("4711:0x2b1c000");
    }

    @Test
    void theOldestVersionsPutTheEmbeddersShareBeforeThePause() {
        Replay replay = Replay.of("[7]       10 ms: Scavenge" + SIZES + "2 / 9 ms [allocation failure].\n"
                + "[7]       30 ms: Mark-sweep" + SIZES + "3 / 14.5 ms [allocation failure].\n"
                + "[7]       50 ms: pause=4 mutator=16 gc=s external=1 total_size_before=900 total_size_after=700 \n");

        assertThat(replay.pauseNanos()).containsExactly(9_000_000L, 14_500_000L, 4_000_000L);
    }

    @Test
    void readsTheWordingOfEachVersion() {
        Replay replay = Replay.of("[7]       10 ms: Scavenge" + SIZES + "1 ms [allocation failure].\n"
                + "[7]       20 ms: Mark-sweep" + SIZES + "2.5 / 0 ms [last resort gc] [GC in old space requested].\n"
                + "[7:000001F2A3B4C5D0]       30 ms: Scavenge (interleaved)" + SIZES
                + "pooled: 2 MB, 3,25 / 0,00 ms task;\n"
                + "[7:0xa0]       40 ms: Minor Mark-Sweep" + SIZES + "4.00 / 0.10 ms  (average mu = 1.000) new cause;\n"
                + "working... [7:0xa0]       50 ms: Mark-Compact (reduce)" + SIZES
                + "5.0 / 0.0 ms  other GC in old space requested\n");

        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getPauseNs, GcCollection::getCause)
                .containsExactly(
                        tuple(GcKind.young, 1_000_000L, "allocation failure"),
                        tuple(GcKind.full, 2_500_000L, "last resort"),
                        tuple(GcKind.young, 3_250_000L, "task"),
                        tuple(GcKind.young, 4_000_000L, "new cause"),
                        tuple(GcKind.full, 5_000_000L, "other"));
        assertThat(replay.collections())
                .map(GcCollection::getHeap)
                .containsOnly(new Usage(8 * MB, 4608 * KB, 10 * MB, 12 * MB));
    }

    @Test
    void incrementalMarkingIsAPhaseAndNoPartOfThePause() {
        Replay replay = Replay.ofFixture("v8/node26.log");
        GcCollection gc = replay.collections().stream()
                .filter(c -> c.getKind() == GcKind.full)
                .findFirst()
                .orElseThrow();

        assertThat(replay.collections()).hasSize(21);
        assertThat(gc.getName()).isEqualTo("Incremental Mark-Compact");
        assertThat(gc.getCause()).isEqualTo("finalize incremental marking via task");
        assertThat(gc.getPauseNs()).isEqualTo(2_700_000L);
        assertThat(gc.getPhases()).containsExactly(new Phase("incremental", 2_000_000L));
    }

    @Test
    void pairsGiveSurvivalAndPhases() {
        GcCollection gc = Replay.ofFixture("v8/node20-nvp.log").collections().get(0);

        assertThat(gc.getPauseNs()).isEqualTo(500_000L);
        assertThat(gc.getHeap()).isEqualTo(new Usage(4_074_344L, 3_367_416L, null, null));
        assertThat(gc.getCopiedBytes()).isEqualTo(307_848L);
        assertThat(gc.getPromotedBytes()).isZero();
        assertThat(gc.getSpaces().get(0).getUsage().getUsedBeforeBytes()).isEqualTo(1_014_776L);
        assertThat(gc.getPhases()).contains(new Phase("scavenge.parallel", 380_000L));
    }

    @Test
    void jsonAlsoGivesTheCauseAndCommittedSizes() {
        GcCollection gc = Replay.ofFixture("v8/node26-nvp.log").collections().get(1);

        assertThat(gc.getKind()).isEqualTo(GcKind.full);
        assertThat(gc.getPauseNs()).isEqualTo(2_283_000L);
        assertThat(gc.getCause()).isEqualTo("finalize incremental marking via task");
        assertThat(gc.getHeap()).isEqualTo(new Usage(20_132_200L, 16_335_960L, 30_363_648L, 28_856_320L));
    }

    @Test
    void verboseTablesGiveEstimatedSurvival() {
        assertThat(Replay.ofFixture("v8/node20-verbose.log").collections())
                .extracting(
                        GcCollection::getCopiedBytes,
                        GcCollection::getPromotedBytes,
                        GcCollection::getSurvivalEstimated)
                .containsExactly(
                        tuple(null, null, false), tuple(177 * KB, 293 * KB, true), tuple(219 * KB, 162 * KB, true));
    }

    @Test
    void eachIsolateIsARunAndSoIsARestart() {
        String log = Replay.fixture("v8/node20-workers.log");

        assertThat(Replay.of(log).starts())
                .map(RunStart::getInstance)
                .containsExactly("4094:0x3ef13b20", "4094:0x7f7078000f00", "4094:0x7f7050000f00");
        assertThat(Replay.of(log + log).runIds()).hasSize(6);
    }

    @Property(tries = 50, seed = "1")
    void headsAndPairsOfSeveralProcessesAreMatchedHoweverTheyMix(@ForAll long seed) {
        Random random = new Random(seed);
        int[] writes = new int[3];
        List<Integer> running = new ArrayList<>(List.of(0, 1, 2));
        StringBuilder log = new StringBuilder();
        for (int pid : running) {
            log.append(nvpWrite(pid, writes[pid]++)).append(nvpWrite(pid, writes[pid]++));
        }
        while (!running.isEmpty()) {
            int pid = running.get(random.nextInt(running.size()));
            log.append(nvpWrite(pid, writes[pid]++));
            running.removeIf(other -> writes[other] == 20);
        }
        Replay replay = Replay.of(log.toString());

        assertThat(replay.runIds()).hasSize(3);
        assertThat(replay.collections()).hasSize(30);
        for (Event event : replay.events()) {
            if (event.getCollection() != null) {
                assertThat(event.getCollection().getPauseNs())
                        .isEqualTo((replay.runIds().indexOf(event.getRun()) + 1) * 1_000_000L);
            }
        }
    }

    @Test
    void aCrashReportRepeatsNothingThatWasTracedWhicheverComesFirst() {
        int title = CRASH.indexOf("<--- Last");
        int lastTraced = CRASH.lastIndexOf("\n[", title) + 1;
        Replay traced = Replay.of(CRASH.substring(0, title));

        assertThat(Replay.of(CRASH).collections()).hasSize(14).isEqualTo(traced.collections());
        assertThat(Replay.of(CRASH).bodies(Event::getEnd)).containsExactly(new RunEnd("out of memory"));
        int earlier = CRASH.lastIndexOf("\n[", lastTraced - 2) + 1;
        String overtaken = CRASH.substring(0, earlier) + CRASH.substring(title) + CRASH.substring(earlier, title);
        assertThat(Replay.of(overtaken).pauseNanos()).isEqualTo(traced.pauseNanos());
    }

    @Test
    void aCrashReportAloneIsFiltered() {
        String report = CRASH.substring(CRASH.indexOf("<--- Last"));
        Replay replay = Replay.of(report + report);

        assertThat(replay.starts()).map(RunStart::getCoverage).containsExactly(Coverage.filtered, Coverage.filtered);
        assertThat(replay.pauseNanos()).containsExactly(17_920_000L, 12_700_000L, 17_920_000L, 12_700_000L);
        assertThat(replay.collections()).map(GcCollection::getCause).containsOnlyNulls();
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @Test
    void aLogWithoutScavengesIsFiltered() {
        Replay replay = Replay.of(Replay.fixture("v8/node26.log").replaceAll(".*Scavenge.*\n", ""));

        assertThat(replay.starts()).map(RunStart::getCoverage).containsExactly(Coverage.filtered);
        assertThat(replay.notes()).contains("--trace-gc-ignore-scavenger");
    }

    @Test
    void onlyDamagedRecordsAreUnrecognised() {
        Replay replay = Replay.of("[7:0xa0]       10 ms: Scavenge" + SIZES + "1.0 / 0.0 ms  task;\n"
                + "[7:0xa0]       11 ms: [HeapController] factor 4.0\n[web] 12 ms: served\n"
                + "[7:0xa0]       20 ms: Scavenge 8.0 (10\n");

        assertThat(replay.collections()).hasSize(1);
        assertThat(replay.report().unrecognisedLines()).isEqualTo(1);
    }

    /** A process writes a head, then its pairs. Its pauses last as many milliseconds as its pid, plus one. */
    private static String nvpWrite(int pid, int write) {
        int gc = write / 2;
        int previous = gc == 0 ? 0 : 1000 * pid + gc;
        return write % 2 == 0
                ? "[" + pid + ":0xa0]      " + (100 + gc) + " ms: "
                : "pause=" + (pid + 1) + " mutator=1 gc=s total_size_before=" + (previous + 5000) + " total_size_after="
                        + (1000 * pid + gc + 1) + " allocated=5000 promoted=0 new_space_survived=1\n";
    }
}
