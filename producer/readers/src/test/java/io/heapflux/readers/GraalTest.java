package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures are the same five collections in each form. */
class GraalTest {
    private static final List<Long> PAUSES = List.of(3_125_000L, 2_250_000L, 14_500_000L, 1_750_000L, 21_000_000L);

    private static String log(String form) {
        return Replay.fixture("graal/" + form + "-synthetic.log");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk17", "jdk17-verbose", "jdk21-verbose", "jdk25"})
    void everyFormGivesTheSameCollections(String form) {
        Replay replay = Replay.of(log(form));

        assertThat(replay.pauseNanos()).isEqualTo(PAUSES);
        assertThat(replay.events()).extracting(Event::getRuntime).containsOnly(Runtimes.GRAALVM);
        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.collections())
                .extracting(GcCollection::getKind)
                .containsExactly(GcKind.young, GcKind.young, GcKind.full, GcKind.young, GcKind.full);
        assertThat(replay.collections().get(2))
                .returns("System.gc()", GcCollection::getCause)
                .returns(11 * MB, GcCollection::getFreedBytes);
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk17", "jdk17-verbose", "jdk21-verbose", "jdk25"})
    void aLogMayBeginAtAnyLineAndIsNeverTakenForHotSpots(String form) {
        String log = log(form);
        for (int from = 0; from <= log.lastIndexOf("Full GC"); from = log.indexOf('\n', from) + 1) {
            Replay replay = Replay.of(log.substring(from));

            assertThat(replay.events()).extracting(Event::getRuntime).containsOnly(Runtimes.GRAALVM);
            assertThat(PAUSES).endsWith(replay.pauseNanos().toArray(Long[]::new));
            assertThat(replay.runIds()).hasSize(1);
            assertThat(replay.report().unrecognisedLines()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk17-verbose", "jdk21-verbose", "jdk25"})
    void aRestartIsAnotherRun(String form) {
        Replay replay = Replay.of(log(form) + log(form));

        assertThat(replay.runIds()).hasSize(2);
        assertThat(replay.collections()).hasSize(10);
    }

    @Test
    void verboseLinesGiveTheLimitAndSurvival() {
        Replay replay = Replay.of(log("jdk21-verbose"));

        assertThat(replay.starts()).map(RunStart::getMaxHeapBytes).containsExactly(256 * MB);
        assertThat(replay.collection(1))
                .returns(new Usage(27136 * KB, 3584 * KB, 28160 * KB, 24064 * KB), GcCollection::getHeap)
                .returns(1536 * KB, GcCollection::getCopiedBytes)
                .returns(2 * MB, GcCollection::getPromotedBytes)
                .returns(true, GcCollection::getSurvivalEstimated);
        assertThat(Replay.of(log("jdk25")).notes()).contains("survival is unknown");
    }

    @Test
    void theOlderVerboseFormGivesTimesAndPausesWithoutPrintGc() {
        String alone = log("jdk17-verbose").replaceAll("(?m)^\\[(Full|Incremental).*\n", "");
        String withTable =
                alone.replaceAll("collection time: (\\d+) nanoSeconds", "[GC nanoseconds:\n    collection: $1\n");

        for (String log : List.of(log("jdk17-verbose"), alone, withTable)) {
            Replay replay = Replay.of(log);
            assertThat(replay.pauseNanos()).isEqualTo(PAUSES);
            assertThat(replay.bodies(Event::getEndNs)).startsWith(3_400_000_000L, 3_403_125_000L, 6_502_250_000L);
            assertThat(replay.collection(3).getKind()).isEqualTo(GcKind.full);
            assertThat(replay.starts()).map(RunStart::getMaxHeapBytes).containsExactly(256 * MB);
        }
        assertThat(Replay.of(alone).notes()).contains("has no sizes. Add -XX:+PrintGC");
    }

    @Test
    void theOlderTimeStampsAreUptime() {
        Replay replay = Replay.of("""
                [[1200 msec:  GC: before  epoch: 7  cause: CollectOnAllocation.Sometimes]
                [1205 msec: Full GC (CollectOnAllocation.Sometimes) 2048K->1024K, 0.0050000 secs]
                working...[2500 msec: Incremental GC (CollectOnAllocation.Sometimes) 4096K->1024K, 0.0010000 secs]
                """);

        assertThat(replay.events().subList(1, 3))
                .extracting(Event::getEndNs, event -> event.getCollection().getGcId())
                .containsExactly(tuple(1_205_000_000L, 7L), tuple(2_500_000_000L, null));
    }

    @Test
    void aDamagedSummaryIsCounted() {
        Replay replay = Replay.of(log("jdk25").replace("2.250ms", "2.250"));

        assertThat(replay.collections()).hasSize(4);
        assertThat(replay.report().unrecognisedLines()).isEqualTo(1);
    }
}
