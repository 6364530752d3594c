package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Synthetic records in the shapes of JDK 5 to 8. */
class LegacyRecordsTest {
    /** The pieces of a full collection, as the JVM writes them one by one. */
    private static final List<String> PIECES = List.of(
            "7.000: [GC (Allocation Failure) ",
            "7.000: [ParNew",
            " (promotion failed)",
            ": 900K->900K(1000K)",
            ", 0.0100000 secs]",
            "7.010: [CMS",
            " (concurrent mode failure)",
            ": 2900K->1500K(3000K)",
            ", 0.2000000 secs]",
            " 3700K->1500K(4000K)",
            ", [CMS Perm : 70K->60K(90K)]",
            ", 0.2110000 secs]");

    private static final List<String> INTRUSIONS = List.of(
            "7.005: [CMS-concurrent-mark: 0.300/0.400 secs] [Times: user=0.30 sys=0.00, real=0.40 secs] \n",
            "7.005: [CMS-concurrent-preclean-start]\n",
            "\nDesired survivor size 1024 bytes, new threshold 1 (max 6)\n- age   1:   2048 bytes,   2048 total\n",
            "\n  eden space 800K, 100% used [0x00001000, 0x00002000, 0x00002000)\nHeap after GC invocations=3:\nHeap\n",
            "7.005: [WeakReference, 3 refs, 0.0000100 secs]",
            "7.005: [a phase of the future, 0.0000100 secs]",
            "[Unloading class com.example.Secret]\n",
            "\n   1:   40   640  [Ljava.lang.String;\n",
            "Secret [main] INFO started (in 3 ms) -- ok\n");

    @Property(tries = 300, seed = "8")
    void textBetweenThePiecesOfARecordChangesNoFigure(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder log = new StringBuilder();
        for (String piece : PIECES) {
            log.append(piece);
            while (random.nextInt(3) == 0) {
                log.append(INTRUSIONS.get(random.nextInt(INTRUSIONS.size())));
            }
        }
        Replay replay = Replay.of(log + "\n");
        replay.collections().forEach(collection -> collection.setPhases(List.of()));
        List<GcCollection> clean = Replay.of(String.join("", PIECES) + "\n").collections();
        clean.forEach(collection -> collection.setPhases(List.of()));

        assertThat(replay.collections()).isEqualTo(clean);
        assertThat(replay.pauseNanos()).containsExactly(211_000_000L);
        assertThat(Replay.of(log + "\n").events().toString()).doesNotContain("Secret");
    }

    @Test
    void aScavengeInsideARemarkIsACollectionButNoPause() {
        Replay replay = Replay.of("""
                2.000: [GC[YG occupancy: 500 K (1000 K)]2.000: [GC 2.000: [ParNew: 500K->50K(1000K), 0.0040 secs] \
                2500K->2070K(4000K), 0.0050 secs] [Times: user=0.01 sys=0.00, real=0.01 secs]
                2.005: [Rescan (parallel) , 0.0020 secs] [1 CMS-remark: 2020K(3000K)] 2070K(4000K), 0.0080 secs]
                """);

        assertThat(replay.pauseNanos()).containsExactly(8_000_000L);
        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getPromotedBytes)
                .containsExactly(tuple(GcKind.young, 20 * KB));
    }

    @Test
    void withoutDetailsOrCausesThePausesOfCmsAlternate() {
        Replay replay = Replay.of("""
                [ParNew 900K->300K(4000K), 0.0030 secs]
                [GC 2100K(4000K), 0.0010 secs]
                [GC 2400K(4000K), 0.0020 secs]
                """);

        assertThat(replay.pauses()).extracting(Pause::getName).containsExactly("Pause Initial Mark", "Pause Remark");
        assertThat(replay.collections())
                .extracting(GcCollection::getKind)
                .containsExactly(GcKind.young, GcKind.concurrent);
        assertThat(replay.events()).extracting(Event::getEndNs).containsOnlyNulls();
        assertThat(replay.notes()).contains("counts at its remark", "has no times");
    }

    @Test
    void aFullLabelOnAYoungCollectionIsNotBelieved() {
        Replay replay = Replay.of(
                "1.000: [Full GC (System) 1.000: [ParNew: 400K->40K(1000K), 0.0010 secs] 900K->540K(4000K), 0.0020 secs]\n");

        assertThat(replay.collections())
                .extracting(GcCollection::getKind, GcCollection::getCause)
                .containsExactly(tuple(GcKind.young, "System.gc()"));
    }

    @Test
    void aG1CycleThatAFullGcAbortsStillCounts() {
        Replay replay = Replay.of("""
                1.000: [GC pause (young) (initial-mark) 30M->20M(64M)1.002: [GC concurrent-mark-start]
                , 0.0030 secs]
                1.100: [Full GC 63M->9M(64M), 0.0500 secs]
                1.151: [GC concurrent-mark-abort]
                2.000: [GC pause (partial), 0.0040 secs]
                   [ 40M->15M(64M)]
                """);

        assertThat(replay.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getDurationNs,
                        GcCollection::getFreedBytes,
                        GcCollection::getFailures)
                .containsExactly(
                        tuple(GcKind.young, 3_000_000L, 10 * MB, List.of()),
                        tuple(GcKind.full, 50_000_000L, 54 * MB, List.of()),
                        tuple(GcKind.concurrent, 148_000_000L, 0L, List.of("Concurrent Mark Abort")),
                        tuple(GcKind.mixed, 4_000_000L, 25 * MB, List.of()));
    }

    @Test
    void shuffledStampsNeitherMoveTheClockNorSplitTheRun() {
        Replay replay = Replay.of("""
                2027-01-02T03:00:10.000+0000: 10.000: [GC pause (young) 30M->20M(64M), 0.0010 secs]
                2027-01-02T03:00:11.000+00002027-01-02T03:00:11.000+0000: : 11.00011.000: [GC remark, 0.0010 secs]
                12.000: [GC pause (young) 30M->20M(64M), 0.0010 secs]
                """);
        long start = replay.events().get(1).getEndNs();

        assertThat(replay.events().subList(1, 4))
                .extracting(event -> event.getEndNs() - start)
                .containsExactly(0L, 1_000_000_000L, 2_000_000_000L);
        assertThat(replay.runIds()).hasSize(1);
    }

    @Test
    void aPauseThatLostAnEndIsCountedAsUnrecognisedAndTheNextIsRead() {
        Replay replay = Replay.of("""
                : 900K->90K(1000K), 0.0010 secs] 950K->190K(4000K), 0.0010 secs]
                1.000: [GC 1.000: [ParNew: 900K->90K(1000K), 0.0010 secs] 950K->1
                2.000: [GC 2.000: [ParNew: 900K->90K(1000K), 0.0010 secs] 990K->200K(4000K), 0.0020 secs]
                : 900K->90K(1000K), 0.0010 secs] 950K->190K(4000K), 0.0010 secs]
                """);

        assertThat(replay.pauseNanos()).containsExactly(2_000_000L);
        assertThat(replay.notes()).contains("standard input:3, standard input:4.");
    }

    @Test
    void anApplicationsBracketsAreNoRecords() {
        String application = "[GC monitor] heap at 80%\nstep 1: [GC tuning]\n[Pause button, 3 ms]\n";
        Replay replay = Replay.of(application + "[GC 900K->300K(4000K), 0.0030 secs]\n" + application);

        assertThat(replay.pauseNanos()).containsExactly(3_000_000L);
        assertThat(replay.report().unrecognisedLines()).isZero();
        assertThat(replay.notes()).doesNotContain("cut short");
        assertThatThrownBy(() -> Replay.of(application)).hasMessageContaining("unknown format");
    }
}
