package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Usage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectorsTest {
    @ParameterizedTest
    @CsvSource({
        "g1-17.log, G1, 17, 1, 18, 91642",
        "serial-11.log, Serial, 13, 1, 13, 147957",
        "cms-11.log, CMS, 18, 2, 21, 217255",
        "cms-11-plain.log, CMS, 18, 2, 21, 217255",
        "parallel-25.log, Parallel, 6, 1, 6, 63492",
        "zgc-17.log, ZGC, 2, 0, 6, 56",
        "zgc-25.log, ZGC, 3, 0, 11, 105",
        "zgc-21-plain.log, ZGC, 11, 0, 0, 0",
        "shenandoah-17-plain.log, Shenandoah, 9, 1, 17, 170971",
        "shenandoah-generational-25.log, Shenandoah, 7, 0, 19, 26920"
    })
    void countsEachPauseOnce(String log, String collector, int collections, int full, int pauses, long totalMicros) {
        Replay replay = Replay.ofFixture(log);

        assertThat(replay.starts()).singleElement().extracting("collector").isEqualTo(collector);
        assertThat(replay.collections()).hasSize(collections);
        assertThat(replay.collections()).filteredOn("kind", GcKind.full).hasSize(full);
        assertThat(replay.pauseNanos()).hasSize(pauses);
        assertThat(replay.pauseNanos().stream().mapToLong(ns -> ns).sum()).isEqualTo(totalMicros * 1000);
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @Test
    void parallelGivesSpacesSurvivalAndCpuTimes() {
        GcCollection young = Replay.ofFixture("parallel-25.log").collection(1);

        assertThat(young.getName()).isEqualTo("Pause Young");
        assertThat(young.getCause()).isEqualTo("Allocation Failure");
        assertThat(young.getBlocking()).isTrue();
        assertThat(young.getPauseNs()).isEqualTo(young.getDurationNs()).isEqualTo(8_861_000);
        assertThat(young.getHeap()).isEqualTo(new Usage(49 * MB, 25 * MB, (38400 + 87552) * KB, 123 * MB));
        assertThat(young.getSpaces())
                .filteredOn("generation", Generation.young)
                .containsExactly(new Space(
                        "PSYoungGen", Generation.young, new Usage(38383 * KB, 5114 * KB, 38400 * KB, 38400 * KB)));
        assertThat(young.getFreedBytes()).isEqualTo(24 * MB);
        assertThat(young.getCopiedBytes()).isEqualTo(5114 * KB);
        assertThat(young.getPromotedBytes()).isEqualTo((20939 - 12278) * KB);
        assertThat(young.getSurvivalEstimated()).isFalse();
        assertThat(young.getCpu()).isEqualTo(new CpuTime(10_000_000L, 10_000_000L, 10_000_000L));
    }

    @Test
    void aYoungPauseThatTurnsFullIsOneFullCollectionWithTheOuterTime() {
        GcCollection full = Replay.ofFixture("serial-11.log").collection(11);

        assertThat(full.getKind()).isEqualTo(GcKind.full);
        assertThat(full.getPauseNs()).isEqualTo(33_782_000);
        assertThat(full.getPhases()).startsWith(new Phase("Phase 1: Mark live objects", 8_241_000L));
        assertThat(full.getSpaces())
                .contains(new Space(
                        "Tenured", Generation.old, new Usage(81659 * KB, 37168 * KB, 87424 * KB, 87424 * KB)));
        assertThat(full.getCopiedBytes()).isNull();
    }

    @Test
    void cmsCountsWhatWasPromotedDuringACycleAsFreedByIt() {
        Replay replay = Replay.ofFixture("cms-11.log");
        long promoted = 0;
        for (int id = 6; id <= 10; id++) {
            promoted += replay.collection(id).getPromotedBytes();
        }

        assertThat(replay.collection(5).getFreedBytes()).isEqualTo((44786 - 60864) * KB + promoted);
        assertThat(replay.collection(5).getPauseNs()).isNull();
        assertThat(replay.collection(14).getFailures()).contains("Concurrent Mode Failure");
    }

    @Test
    void aPlainLogCountsTheSameCollectionsButCannotTellSurvival() {
        Replay plain = Replay.ofFixture("cms-11-plain.log");

        assertThat(plain.collections().stream().map(GcCollection::getGcId))
                .containsExactlyInAnyOrderElementsOf(Replay.ofFixture("cms-11.log").collections().stream()
                        .map(GcCollection::getGcId)
                        .toList());
        assertThat(plain.collections()).extracting(GcCollection::getCopiedBytes).containsOnlyNulls();
        assertThat(plain.collection(5).getFreedBytes()).isNull();
        assertThat(plain.notes()).contains("survival is unknown", "-Xlog:gc*");
    }

    @Test
    void aG1CycleFreesNothingBeyondItsPauses() {
        Replay replay = Replay.ofFixture("g1-17.log");
        GcCollection cycle = replay.collection(14);

        assertThat(cycle.getKind()).isEqualTo(GcKind.concurrent);
        assertThat(cycle.getDurationNs()).isEqualTo(22_002_000);
        assertThat(cycle.getCause()).isEqualTo(replay.collection(13).getCause());
        assertThat(cycle.getBlocking()).isFalse();
        assertThat(cycle.getFreedBytes()).isZero();
        assertThat(cycle.getHeap()).isNull();
        assertThat(cycle.getFailures()).isEmpty();
        assertThat(replay.pauses())
                .extracting(Pause::getName, Pause::getGcId, Pause::getKind)
                .containsExactly(
                        tuple("Pause Remark", 14L, GcKind.concurrent), tuple("Pause Cleanup", 14L, GcKind.concurrent));
        assertThat(replay.pauses()).extracting(Pause::getFreedBytes).doesNotContainNull();
    }

    @Test
    void zgcFreesWhatItReclaimedAndNotBeforeLessAfter() {
        GcCollection cycle = Replay.ofFixture("zgc-17.log").collection(3);

        assertThat(cycle.getHeap()).isEqualTo(new Usage(144 * MB, 94 * MB, 256 * MB, 256 * MB));
        assertThat(cycle.getFreedBytes()).isEqualTo(75 * MB);
        assertThat(cycle.getPausesUnreported()).isFalse();
    }

    @Test
    void generationalZgcGivesCycleTimesSurvivalAndStalls() {
        Replay replay = Replay.ofFixture("zgc-25.log");

        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getDurationNs, GcCollection::getBlocking)
                .containsExactly(
                        tuple(GcKind.concurrent, 19_000_000L, false),
                        tuple(GcKind.young, 22_000_000L, false),
                        tuple(GcKind.young, 11_000_000L, true));
        assertThat(replay.collection(0).getFreedBytes()).isEqualTo(16 * MB);
        assertThat(replay.collection(3).getCopiedBytes()).isEqualTo(29 * MB);
        assertThat(replay.stalls())
                .extracting(Stall::getKind, Stall::getThread, Stall::getDurationNs, Stall::getGcId)
                .contains(
                        tuple(StallKind.allocation, "churn worker (burst)", 12_154_000L, 8L),
                        tuple(StallKind.relocation, "main", 611_000L, null));
    }

    @Test
    void aPlainZgcLogLeavesPausesUnknown() {
        Replay replay = Replay.ofFixture("zgc-21-plain.log");

        assertThat(replay.collections()).allMatch(c -> c.getPausesUnreported() && c.getFreedBytes() == null);
        assertThat(replay.notes()).contains("ZGC's pauses", "-Xlog:gc*");
    }

    @Test
    void shenandoahCyclesEndWithoutALineOfTheirOwn() {
        Replay replay = Replay.ofFixture("shenandoah-17-plain.log");

        assertThat(replay.collection(0).getCause()).isEqualTo("Learning");
        assertThat(replay.collection(0).getDurationNs()).isEqualTo(44_097_000);
        assertThat(replay.collection(0).getFreedBytes()).isEqualTo((106 - 95 + 108 - 71) * MB);
        assertThat(replay.collection(13).getFailures()).containsExactly("Cancelled");
        assertThat(replay.collection(14).getKind()).isEqualTo(GcKind.degenerated);
        assertThat(replay.collection(19).getCause()).isEqualTo("Allocation Failure");
        assertThat(replay.collections()).allMatch(GcCollection::getStallsUnreported);
    }

    @Test
    void shenandoahsOldMarkingIsOneCycleAcrossIds() {
        assertThat(Replay.ofFixture("shenandoah-generational-25.log").collections())
                .extracting(GcCollection::getGcId, GcCollection::getKind, GcCollection::getBlocking)
                .containsExactly(
                        tuple(4L, GcKind.young, false),
                        tuple(4L, GcKind.concurrent, false),
                        tuple(5L, GcKind.young, false),
                        tuple(7L, GcKind.concurrent, true),
                        tuple(10L, GcKind.young, false),
                        tuple(11L, GcKind.degenerated, true),
                        tuple(12L, GcKind.concurrent, false));
    }

    @Test
    void epsilonIsARunWithoutCollections() {
        Replay replay = Replay.of("""
                [0.003s][info][gc] Using Epsilon
                [0.056s][info][gc] Heap: 128M reserved, 128M (100.00%) committed, 14557K (11.11%) used
                """);

        assertThat(replay.events())
                .singleElement()
                .extracting(Event::getStart)
                .extracting("collector")
                .isEqualTo("Epsilon");
    }
}
