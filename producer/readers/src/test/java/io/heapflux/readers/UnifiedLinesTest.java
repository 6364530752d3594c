package io.heapflux.readers;

import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Origin;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnifiedLinesTest {
    private static final String PAUSE = "GC(7) Pause Young (Normal) (G1 Evacuation Pause) 68M->27M(128M) 13.850ms\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1.500s][info][gc]                                   | 1970-01-01T00:00:01.500Z
            [1,500s][info   ][gc          ]                      | 1970-01-01T00:00:01.500Z
            [245ms]                                              | 1970-01-01T00:00:00.245Z
            [1798862835528ms]                                    | 2027-01-02T04:07:15.528Z
            [1798862835528ms][245ms][gc]                         | 2027-01-02T04:07:15.528Z
            [510206772325ns][18001966ns]                         | 1970-01-01T00:00:00.018001966Z
            [2027-01-02T03:56:11.910-0830][0.108s][host][15][16] | 2027-01-02T12:26:11.910Z
            [2027-01-02T03:56:11,910+0100]                       | 2027-01-02T02:56:11.910Z
            [info][gc]                                           |
            """)
    void readsEveryClock(String decorators, Instant expected) {
        Replay replay = Replay.of(decorators + " " + PAUSE);
        Long endNs = replay.events().get(1).getEndNs();

        assertThat(endNs == null ? null : Instant.ofEpochSecond(0, endNs)).isEqualTo(expected);
        assertThat(replay.pauseNanos()).containsExactly(13_850_000L);
    }

    @Test
    void aClockThatCountsFromBootStartsAtTheHeader() {
        Replay replay = Replay.of("[510000000000ns] Using G1\n[510250000000ns] " + PAUSE);

        assertThat(replay.events()).extracting(Event::getEndNs).containsExactly(0L, 250_000_000L);
    }

    @Test
    void aLogWithoutDecoratorsHasNoTimes() {
        Replay replay = Replay.of("Using G1\n" + PAUSE);

        assertThat(replay.events()).hasSize(2).extracting(Event::getEndNs).containsOnlyNulls();
        assertThat(replay.notes()).contains("has no times");
    }

    @Test
    void readsDecimalCommasInValues() {
        GcCollection young = Replay.of("""
                [0,354s][info][gc    ] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 51M->26M(100M) 20,955ms
                [0,354s][info][gc,cpu] GC(0) User=0,03s Sys=0,01s Real=0,02s
                """).collection(0);

        assertThat(young.getPauseNs()).isEqualTo(20_955_000);
        assertThat(young.getCpu().getUserNs()).isEqualTo(30_000_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pause Full (System.gc()) 9M->5M(20M) 1.500ms                                   | full  | System.gc() |
            Pause Young (Mixed) (Cause) (Evacuation Failure) 9M->5M(20M) 1.500ms           | mixed | Cause | Evacuation Failure
            Pause Young (Normal) (New) (Evacuation Failure: Allocation / Pinned) 9M->5M(20M) 1.500ms | young | New | Evacuation Failure: Allocation / Pinned
            Pause Young (Normal) (New) (Newer) 9M->5M(20M) fast 1.500ms (newest)           | young | New |
            Pause Initial Mark (G1 Humongous Allocation) 9M->5M(20M) 1.500ms               | young | G1 Humongous Allocation |
            Pause Unheard Of 9M->5M(20M) 1.500ms                                           | other | |
            """)
    void noSuffixOrCauseDropsAPause(String message, GcKind kind, String cause, String failure) {
        GcCollection collection =
                Replay.of("[1.0s][info][gc] GC(3) " + message + "\n").collection(3);

        assertThat(collection.getPauseNs()).isEqualTo(1_500_000);
        assertThat(collection.getFreedBytes()).isEqualTo(4 * MB);
        assertThat(collection.getKind()).isEqualTo(kind);
        assertThat(collection.getCause()).isEqualTo(cause);
        assertThat(collection.getFailures().stream().findFirst().orElse(null)).isEqualTo(failure);
    }

    @Test
    void aYoungPauseInsideARemarkAddsNoPause() {
        Replay replay = Replay.of("""
                [2.100s][info][gc] GC(4) Pause Initial Mark 70M->70M(123M) 0.500ms
                [2.204s][info][gc] GC(5) Pause Young (CMS Final Remark) 80M->60M(123M) 4.000ms
                [2.206s][info][gc] GC(4) Pause Remark 80M->60M(123M) 6.000ms
                """);

        assertThat(replay.pauseNanos()).containsExactly(500_000L, 6_000_000L);
        assertThat(replay.collection(5).getFreedBytes()).isEqualTo(20 * MB);
        assertThat(replay.pauses().get(1).getFreedBytes()).isZero();
    }

    @Test
    void statisticsAndSubphasesAreNeitherPausesNorStalls() {
        Replay replay = Replay.of("""
                [1.000s] GC(2) Garbage Collection (Allocation Stall)
                [1.001s] GC(2) Pause Mark Start
                [1.001s] GC(2) Pause Roots Setup (VM Thread) 0.004ms
                [1.001s] GC(2) Pause Mark Start 0.010ms
                [1.002s]    Critical: Allocation Stall     0.000 / 0.000     0.000 / 0.000     ms
                [1.002s]       Phase: Pause Mark End       0.014 / 0.020     0.014 / 0.020     ms
                [1.002s] Pause Init Mark (G)      123 us
                [1.003s] GC(2) Garbage Collection (Allocation Stall) Aborted
                """);

        assertThat(replay.pauseNanos()).containsExactly(10_000L);
        assertThat(replay.events()).hasSize(2);
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @Test
    void g1sRegionSizeIsInferredWhenTheHeaderIsGone() {
        GcCollection young = Replay.of("""
                [9.0s] GC(40) Eden regions: 52->0(49)
                [9.0s] GC(40) Survivor regions: 2->7(7)
                [9.0s] GC(40) Old regions: 3->16
                [9.0s] GC(40) Humongous regions: 12->6
                [9.0s] GC(40) To-space exhausted
                [9.0s] GC(40) Pause Young (Normal) (G1 Evacuation Pause) 270M->108M(512M) 13.850ms
                """).collection(40);

        assertThat(young.getCopiedBytes()).isEqualTo(7 * 4 * MB);
        assertThat(young.getPromotedBytes()).isEqualTo(13 * 4 * MB);
        assertThat(young.getSurvivalEstimated()).isTrue();
        assertThat(young.getFailures()).containsExactly("To-space exhausted");
    }

    @Test
    void aCycleThatAThreadAskedForIsBlocking() {
        Replay replay = Replay.of("""
                [1.000s][info][gc] GC(0) Pause Young (Concurrent Start) (System.gc()) 9M->5M(20M) 1.500ms
                [1.000s][info][gc] GC(1) Concurrent Mark Cycle
                [1.010s][info][gc] GC(1) Concurrent Mark Cycle 10.000ms
                """);

        assertThat(replay.collection(1).getBlocking()).isTrue();
    }

    @Test
    void damagedLinesAreCountedAndNamedButTheApplicationsAreNot() {
        Replay replay = Replay.of("""
                [0.1s][info][gc] Using G1
                Pause Young is what the application says [sometimes]
                [0.2s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 68M->27M(128M) 13.8#0ms
                [0.3s][info][gc] GC(x) Pause Young (Normal) (G1 Evacuation Pause) 68M->27M(128M) 13.850ms
                [0.4s][info][gc] GC(2) Pause Young (Nor[0.5s][info][gc] GC(3) Pause Full (System.gc()) 9M->5M(20M) 2.000ms
                progress...[0.6s][info][gc] GC(4) Pause Full (System.gc()) 9M->5M(20M) 3.000ms
                """);

        assertThat(replay.report().lines()).isEqualTo(6);
        assertThat(replay.report().unrecognisedLines()).isEqualTo(3);
        assertThat(replay.notes()).contains("standard input:3, standard input:4, standard input:5");
        assertThat(replay.pauseNanos()).containsExactly(2_000_000L, 3_000_000L);
        assertThat(replay.bodies(Event::getOrigin))
                .extracting(Origin::getFile, Origin::getLine)
                .containsExactly(tuple("stdin", 5L), tuple("stdin", 6L));
    }
}
