package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The fixtures are synthetic. */
class OpenJ9PoliciesTest {
    private final Replay gencon = Replay.ofFixture("openj9/gencon.log");

    @Test
    void everyExclusiveEndIsOnePause() {
        assertThat(gencon.pauseNanos())
                .containsExactly(8_500_000L, 500_000L, 8_500_000L, 15_500_000L, 120_500_000L, 100_500_000L, 500_000L);
        assertThat(gencon.pauses())
                .extracting(Pause::getKind, Pause::getName)
                .containsExactly(
                        tuple(GcKind.concurrent, "global kickoff"),
                        tuple(GcKind.concurrent, "global final"),
                        tuple(GcKind.other, "exclusive access"));
    }

    @Test
    void theHeaderGivesThePolicyAndNothingPrivate() {
        assertThat(gencon.starts())
                .extracting(RunStart::getCollector, RunStart::getMaxHeapBytes, RunStart::getUsedBytes)
                .containsExactly(tuple("gencon", 256 * MB, 0L));
        assertThat(gencon.events().get(0).getEndNs())
                .isEqualTo(Instant.parse("2026-03-04T10:00:00Z").toEpochMilli() * 1_000_000);
        assertThat(gencon.events() + gencon.notes()).doesNotContainIgnoringCase("secret");
    }

    @Test
    void aScavengeLeavesTheReservedSurvivorSpaceOutOfTheBytesInUse() {
        GcCollection gc = gencon.collections().get(1);

        assertThat(gc.getHeap()).isEqualTo(new Usage(148 * MB, 106 * MB, 256 * MB, 256 * MB));
        assertThat(gc.getSpaces())
                .containsExactly(
                        new Space("nursery", Generation.young, new Usage(48 * MB, 4 * MB, 64 * MB, 64 * MB)),
                        new Space("tenure", Generation.old, new Usage(100 * MB, 102 * MB, 192 * MB, 192 * MB)));
        assertThat(gc.getFreedBytes()).isEqualTo(42 * MB);
        assertThat(gc.getCpu()).isEqualTo(new CpuTime(16_000_000L, 250_000L, 8_000_000L));
        assertThat(gc.getPhases())
                .containsExactly(new Phase("scavenge", 8_000_000L), new Phase("exclusive access", 50_000L));
        assertThat(gencon.collections().subList(0, 2))
                .extracting(GcCollection::getCopiedBytes, GcCollection::getPromotedBytes)
                .containsExactly(tuple(6 * MB, 0L), tuple(4 * MB, 2 * MB));
    }

    @Test
    void allocationComesBeforeItsCollection() {
        Allocation expected = new Allocation();
        expected.setAllocatedBytes(48 * MB);
        expected.setTlhUsedBytes(42 * MB);
        expected.setTlhFreshBytes(42 * MB + 48 * KB);
        expected.setTlhDiscardedBytes(48 * KB);
        expected.setDirectBytes(6 * MB);

        assertThat(gencon.events().get(1).getAllocation()).isEqualTo(expected);
        assertThat(gencon.events().get(2).getCollection().getKind()).isEqualTo(GcKind.young);
    }

    @Test
    void aConcurrentGlobalIsNeitherFullNorBlocking() {
        GcCollection gc = gencon.collections().get(2);

        assertThat(gc.getKind()).isEqualTo(GcKind.concurrent);
        assertThat(gc.getBlocking()).isFalse();
        assertThat(gc.getPauseNs()).isNull();
        assertThat(gc.getDurationNs()).isEqualTo(1_225_000_000L);
        assertThat(gc.getMarkReason()).isEqualTo("threshold reached");
        assertThat(gc.getFreedBytes()).isEqualTo(42 * MB);
    }

    @Test
    void anAbortedScavengeAndItsGlobalAreOneFullCollection() {
        assertThat(gencon.collections().subList(3, 5))
                .extracting(GcCollection::getKind, GcCollection::getCause, GcCollection::getFreedBytes)
                .containsExactly(
                        tuple(GcKind.full, "percolate: failed tenure threshold reached", 68 * MB),
                        tuple(GcKind.full, "explicit", 30 * MB));
        assertThat(gencon.collections().get(3).getFailures()).containsExactly("failed tenure", "aborted collection");
    }

    @Test
    void haltedAndAbortedMarkingEndInFullCollectionsAndTwoOfThoseShareAPause() {
        Replay replay = Replay.ofFixture("openj9/optavgpause.log");

        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getDurationNs, GcCollection::getPauseNs)
                .containsExactly(
                        tuple(GcKind.full, 100_500_000L, 100_500_000L),
                        tuple(GcKind.full, 100_000_000L, null),
                        tuple(GcKind.full, 300_500_000L, 400_500_000L));
        assertThat(replay.collections().get(0).getFailures()).containsExactly("concurrent halted");
        assertThat(replay.collections().get(2).getFailures())
                .containsExactly("concurrent aborted", "excessive gc activity", "allocation unsatisfied");
    }

    @Test
    void aConcurrentScavengeSumsTheSurvivorsOfItsThreeParts() {
        Replay replay = Replay.ofFixture("openj9/concurrent-scavenge.log");

        assertThat(replay.pauseNanos()).containsExactly(1_500_000L, 2_500_000L);
        assertThat(replay.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getBlocking,
                        GcCollection::getCopiedBytes,
                        GcCollection::getPromotedBytes,
                        GcCollection::getFreedBytes)
                .containsExactly(tuple(GcKind.young, false, 6 * MB, 2 * MB, 40 * MB));
    }

    @Test
    void balancedHasPartialMarkingAndGlobalCycles() {
        Replay replay = Replay.ofFixture("openj9/balanced.log");
        GcCollection partial = replay.collections().get(0);

        assertThat(replay.pauseNanos()).containsExactly(12_500_000L, 5_500_000L, 5_500_000L, 5_500_000L, 250_500_000L);
        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getCause, GcCollection::getFreedBytes)
                .containsExactly(
                        tuple(GcKind.young, "allocation taxation", 58 * MB),
                        tuple(GcKind.concurrent, "allocation taxation", 0L),
                        tuple(GcKind.full, "allocation failure", 156 * MB));
        assertThat(partial.getCopiedBytes()).isEqualTo(2 * MB);
        assertThat(partial.getPromotedBytes()).isEqualTo(6 * MB);
        assertThat(partial.getSurvivalEstimated()).isTrue();
    }

    @Test
    void metronomeReportsOnlyItsSynchronousPauses() {
        Replay replay = Replay.ofFixture("openj9/metronome.log");

        assertThat(replay.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getPausesUnreported,
                        GcCollection::getPauseNs,
                        gc -> gc.getHeap().getUsedAfterBytes())
                .containsExactly(
                        tuple(GcKind.concurrent, true, null, 56 * MB), tuple(GcKind.full, false, 40_000_000L, 46 * MB));
        assertThat(replay.collections().get(0).getPhases())
                .containsExactly(new Phase("mark", 25_000_000L), new Phase("sweep", 10_000_000L));
        assertThat(replay.notes()).contains("Metronome logs only summaries");
    }

    @Test
    void theOldFormatGivesTheSameKindsAndPausesThatDoNotOverlap() {
        Replay replay = Replay.ofFixture("openj9/java6.log");
        long startNs = Instant.parse("2009-11-05T08:00:00Z").toEpochMilli() * 1_000_000;

        assertThat(replay.pauseNanos()).containsExactly(7_500_000L, 27_000_000L, 26_000_000L);
        assertThat(replay.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getDurationNs,
                        GcCollection::getFreedBytes,
                        GcCollection::getPromotedBytes)
                .containsExactly(
                        tuple(GcKind.young, 7_500_000L, 28 * MB, MB),
                        tuple(GcKind.concurrent, 2_027_000_000L, 50 * MB, null),
                        tuple(GcKind.full, 26_000_000L, 17 * MB, null));
        assertThat(replay.events()).map(Event::getEndNs).endsWith(startNs + 4_027_000_000L, startNs + 4_053_000_000L);
    }
}
