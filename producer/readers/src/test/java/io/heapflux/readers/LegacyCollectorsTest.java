package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Excerpts of JDK 8's logs. That of Shenandoah is synthetic. */
class LegacyCollectorsTest {
    @Test
    void theBannerGivesTheCollectorVersionAndLimitAndNoOtherText() {
        Replay replay = Replay.ofFixture("legacy/serial-8.log");
        RunStart start = replay.starts().get(0);

        assertThat(start.getCollector()).isEqualTo("Serial");
        assertThat(start.getRuntimeVersion()).isEqualTo("1.8.0_472-b08");
        assertThat(start.getMaxHeapBytes()).isEqualTo(128 * MB);
        assertThat(start.getUsedBytes()).isZero();
        assertThat(replay.events().get(0).getEndNs()).isEqualTo(nanos("2027-01-02T03:55:07.605Z"));
        assertThat(replay.events().toString()).doesNotContain("XX:");
        assertThat(replay.events().get(replay.events().size() - 1).getEnd().getReason())
                .isEqualTo("exit");
        assertThat(replay.notes()).isEmpty();
    }

    @Test
    void aYoungPauseEndsItsClosingTimeAfterItsStamp() {
        Replay replay = Replay.ofFixture("legacy/serial-8.log");
        GcCollection young = replay.collections().get(0);

        assertThat(replay.events().get(1).getEndNs()).isEqualTo(nanos("2027-01-02T03:55:08.733Z") + 23_128_700);
        assertThat(young.getPauseNs()).isEqualTo(23_128_700);
        assertThat(young.getCause()).isEqualTo("Allocation Failure");
        assertThat(young.getCopiedBytes()).isEqualTo(4352 * KB);
        assertThat(young.getPromotedBytes()).isEqualTo((14926 - 4352) * KB);
        assertThat(young.getFreedBytes()).isEqualTo((34944 - 14926) * KB);
        assertThat(young.getCpu()).isEqualTo(new CpuTime(10_000_000L, 10_000_000L, 20_000_000L));
    }

    @Test
    void aRecordThatCollectsTheOldGenerationIsFullWhateverItsLabel() {
        List<GcCollection> collections = Replay.ofFixture("legacy/serial-8.log").collections();

        assertThat(collections)
                .extracting(GcCollection::getKind)
                .containsExactly(GcKind.young, GcKind.young, GcKind.full, GcKind.full);
        assertThat(collections.get(2).getPauseNs()).isEqualTo(38_873_400);
        assertThat(collections.get(2).getSpaces())
                .containsExactly(
                        new Space("DefNew", Generation.young, new Usage(38798 * KB, 0L, 39296 * KB, 39296 * KB)),
                        new Space("Tenured", Generation.old, new Usage(80872 * KB, 36053 * KB, 87424 * KB, 87424 * KB)),
                        new Space("Metaspace", Generation.other, new Usage(7829 * KB, 7829 * KB, null, null)));
        assertThat(collections.get(3).getCause()).isEqualTo("System.gc()");
    }

    @Test
    void parallelWithDecimalCommas() {
        Replay replay = Replay.ofFixture("legacy/parallel-8-comma.log");

        assertThat(replay.pauseNanos()).containsExactly(9_277_900L, 7_540_500L, 17_808_400L);
        assertThat(replay.events().get(0).getEndNs()).isEqualTo(nanos("2027-01-02T03:58:32.347Z"));
        assertThat(replay.collections().get(1).getPromotedBytes()).isEqualTo((22658 - (47983 - 38391) - 5111) * KB);
        assertThat(replay.collections().get(2).getSpaces().get(1).getUsage().getUsedAfterBytes())
                .isEqualTo(37757 * KB);
    }

    @Test
    void aCmsCycleCountsOnceItHasSweptAndNotIfAFullGcTookOver() {
        Replay replay = Replay.ofFixture("legacy/cms-8.log");
        List<GcCollection> cycles = ofKind(replay, GcKind.concurrent);

        assertThat(replay.pauses())
                .extracting(Pause::getName)
                .containsExactly("Pause Initial Mark", "Pause Initial Mark", "Pause Remark");
        assertThat(ofKind(replay, GcKind.full))
                .extracting(GcCollection::getPauseNs, GcCollection::getFailures)
                .containsExactly(
                        tuple(42_942_300L, List.of("Promotion failed", "Concurrent Mode Failure")),
                        tuple(46_694_500L, List.of("Promotion failed")));
        assertThat(cycles).hasSize(1);
        assertThat(cycles.get(0).getBlocking()).isFalse();
        assertThat(cycles.get(0).getPhases()).contains(new Phase("Concurrent Abortable Preclean", 216_000_000L));
        assertThat(cycles.get(0).getSpaces().get(0).getUsage().getUsedAfterBytes())
                .isEqualTo(66459 * KB);
        assertThat(cycles.get(0).getFreedBytes()).isEqualTo((80940 - 66459) * KB);
    }

    @Test
    void theTextOfOtherFlagsInsideARecordChangesNothing() {
        Replay replay = Replay.ofFixture("legacy/cms-8-all-flags.log");

        assertThat(replay.collections())
                .extracting(GcCollection::getGcId, GcCollection::getPauseNs, GcCollection::getCopiedBytes)
                .containsExactly(tuple(0L, 10_183_900L, 2175 * KB), tuple(1L, 4_478_000L, 2176 * KB));
        assertThat(replay.collection(0).getPhases()).startsWith(new Phase("SoftReference", 17_400L));
        assertThat(replay.collection(0).getFailures()).isEmpty();
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @Test
    void g1GivesSizesAndPhasesBehindTheRecord() {
        Replay replay = Replay.ofFixture("legacy/g1-8.log");
        GcCollection start = replay.collections().get(0);
        long before = 91737 * KB + 409;
        long after = 36043 * KB + 102;

        assertThat(start.getName()).isEqualTo("Pause Young (Concurrent Start)");
        assertThat(start.getHeap()).isEqualTo(new Usage(before, after, 128 * MB, 128 * MB));
        assertThat(start.getCopiedBytes()).isEqualTo(7 * MB);
        assertThat(start.getPromotedBytes()).isEqualTo(0);
        assertThat(start.getSurvivalEstimated()).isTrue();
        assertThat(start.getPhases())
                .extracting(Phase::getName)
                .containsExactly("Parallel Time", "Code Root Fixup", "Code Root Purge", "Clear CT", "Other");
        assertThat(replay.pauseNanos())
                .containsExactly(3_370_600L, 2_740_900L, 267_800L, 4_176_000L, 15_193_700L, 35_058_900L);
        assertThat(replay.collections().get(1).getCause()).isEqualTo("G1 Humongous Allocation");
        assertThat(replay.collections().get(1).getKind()).isEqualTo(GcKind.concurrent);
        assertThat(replay.collections().get(3).getFailures()).containsExactly("To-space exhausted");
        assertThat(replay.collections().get(4).getSpaces())
                .extracting(Space::getName)
                .containsExactly("Eden", "Survivor", "Old", "Metaspace");
    }

    @Test
    void withoutDetailsSurvivalIsUnknownAndANoteNamesTheFlag() {
        Replay replay = Replay.ofFixture("legacy/g1-8-plain.log");
        GcCollection last = replay.collections().get(replay.collections().size() - 1);

        assertThat(last.getFailures()).containsExactly("To-space exhausted");
        assertThat(last.getFreedBytes()).isEqualTo(11 * MB);
        assertThat(last.getPromotedBytes()).isNull();
        assertThat(replay.pauses().get(1).getFreedBytes()).isEqualTo(MB);
        assertThat(replay.notes()).contains("survival is unknown. Log with -XX:+PrintGCDetails");
    }

    @Test
    void shenandoahsStepsMaySpanLines() {
        Replay replay = Replay.ofFixture("legacy/shenandoah-8-synthetic.log");

        assertThat(replay.pauseNanos())
                .containsExactly(700_000L, 900_000L, 30_000L, 300_000L, 600_000L, 21_000_000L, 35_000_000L);
        assertThat(replay.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getCause,
                        GcCollection::getDurationNs,
                        GcCollection::getFreedBytes,
                        GcCollection::getFailures)
                .containsExactly(
                        tuple(GcKind.concurrent, "Learning", 20_060_000L, 21 * MB, List.of()),
                        tuple(GcKind.concurrent, "Free below threshold", 7_000_000L, 0L, List.of("Cancelled")),
                        tuple(GcKind.degenerated, "Allocation Failure", 21_000_000L, 32 * MB, List.of()),
                        tuple(GcKind.full, "System.gc()", 35_000_000L, 30 * MB, List.of()));
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    private static List<GcCollection> ofKind(Replay replay, GcKind kind) {
        return replay.collections().stream().filter(c -> c.getKind() == kind).toList();
    }

    private static long nanos(String time) {
        return Instant.parse(time).toEpochMilli() * 1_000_000;
    }
}
