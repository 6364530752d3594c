package io.heapflux.readers;

import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunsTest {
    private static String young(String decorators, int id, String millis) {
        return decorators + " GC(" + id + ") Pause Young (Normal) (G1 Evacuation Pause) 9M->5M(20M) " + millis + "ms\n";
    }

    @Test
    void aRunBeginsWithTheJvmAndEndsWithItsExit() {
        Replay replay = Replay.ofFixture("g1-17.log");
        Event first = replay.events().get(0);

        assertThat(first.getStart())
                .isEqualTo(new RunStart(
                        null,
                        Map.of(),
                        "G1",
                        "17.0.15+6-Debian-1deb12u1",
                        Coverage.complete,
                        true,
                        0L,
                        128 * MB,
                        false));
        assertThat(first.getEndNs()).isZero();
        assertThat(first.getRuntime()).isEqualTo("hotspot");
        assertThat(replay.events().get(replay.events().size() - 1).getEnd()).isNotNull();
    }

    @Test
    void aLogFromMidLifeBeginsWithItsFirstEventAndHasNoEnd() {
        Replay replay = Replay.of(young("[60.000s]", 40, "2.000"));

        assertThat(replay.events()).extracting(Event::getEndNs).containsExactly(59_998_000_000L, 60_000_000_000L);
        assertThat(replay.starts().get(0).getUsedBytes()).isNull();
        assertThat(replay.starts().get(0).getCollector()).isEqualTo("G1");
    }

    @Test
    void collectionsAfterTheExitLinesComeBeforeTheEnd() {
        Replay replay = Replay.of(
                young("[1.0s][gc]", 0, "2.000") + "[2.0s][gc,heap,exit] Heap\n" + young("[2.1s][gc]", 1, "3.000"));

        assertThat(replay.events()).extracting(e -> e.getEnd() != null).containsExactly(false, false, false, true);
    }

    @Test
    void optionsNameTheRunAndPlaceItsUptime() {
        String log = "[0.010s][app-1][77][78] Using G1\n" + young("[1.500s][app-1][77][79]", 0, "2.000");
        Replay named = Replay.of(log, new ReadOptions("shop", "pod", Map.of("zone", "a"), Instant.ofEpochSecond(100)));

        assertThat(Replay.of(log).starts().get(0).getInstance()).isEqualTo("app-1:77");
        assertThat(named.starts().get(0).getInstance()).isEqualTo("pod");
        assertThat(named.starts().get(0).getLabels()).containsEntry("zone", "a");
        assertThat(named.events()).extracting(Event::getService).containsOnly("shop");
        assertThat(named.events()).extracting(Event::getEndNs).containsExactly(100_000_000_000L, 101_500_000_000L);
        assertThat(named.runIds()).isEqualTo(Replay.of(log).runIds());
    }

    @Test
    void runsInOneFileKeepTheIdsThatTheyHaveAlone() {
        Replay both = Replay.of(Replay.fixture("cms-11-plain.log") + Replay.fixture("g1-17.log"));

        assertThat(both.runIds())
                .containsExactly(
                        Replay.ofFixture("cms-11-plain.log").runIds().get(0),
                        Replay.ofFixture("g1-17.log").runIds().get(0));
        assertThat(both.bodies(Event::getEnd)).extracting("reason").containsExactly("another run began", "exit");
    }

    @Test
    void fallingIdsOrUptimeBeginAnotherRun() {
        assertThat(Replay.of(young("[gc]", 40, "2.000") + young("[gc]", 3, "2.000"))
                        .runIds())
                .hasSize(2);
        assertThat(Replay.of(young("[90.0s]", 4, "2.000") + young("[3.0s]", 9, "2.000"))
                        .runIds())
                .hasSize(2);
    }

    @Test
    void runsThatBeginAlikeHaveDifferentIds() {
        String one = "Using G1\n" + young("[gc]", 0, "2.001");

        assertThat(Replay.of(one).runIds())
                .isNotEqualTo(Replay.of(one.replace("2.001", "2.002")).runIds());
        assertThat(Replay.of("[gc] " + one + "[gc] " + one).runIds()).hasSize(2);
    }

    @Test
    void aWallClockThatIsSetBackDoesNotSplitTheRun() {
        Replay replay = Replay.of(young("[2027-01-02T03:00:00.000+0000]", 0, "2.000")
                + young("[2027-01-02T02:00:00.000+0000]", 1, "2.000"));

        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.collections()).hasSize(2);
    }

    @Test
    void aHeaderAloneGivesANoteAndNoRun() {
        Replay replay = Replay.of("[0.003s][info][gc] Using G1\n");

        assertThat(replay.events()).isEmpty();
        assertThat(replay.notes()).contains("no finished collection");
    }
}
