package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real recordings. The counts are those of each run's unified log, and the times those of {@code jfr print}. */
class JfrCollectorsTest {
    static byte[] recording(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(Replay.class.getResourceAsStream("/jfr/" + name + ".jfr.gz"))) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cms-11,                     CMS,         58, 17,  52,  70,  796523,  0",
        "g1-17,                      G1,          41,  3,  38,  42,  468927,  0",
        "parallel-25,                Parallel,   115, 43, 115, 115, 1073611,  0",
        "shenandoah-generational-25, Shenandoah,  28,  1,   9,  77,  282472,  0",
        "zgc-generational-21,        ZGC,         22,  0,  11,  89,     915, 21"
    })
    void countsWhatTheLogOfTheSameRunCounts(
            String name, String collector, int all, int full, int blocking, int pauses, long pausedMicros, int stalls)
            throws IOException {
        Replay replay = Replay.of(recording(name));

        assertThat(replay.starts()).singleElement().satisfies(start -> {
            assertThat(start.getCollector()).isEqualTo(collector);
            assertThat(start.getImported()).isTrue();
        });
        assertThat(replay.collections()).hasSize(all);
        assertThat(replay.collections())
                .filteredOn(c -> c.getKind() == GcKind.full)
                .hasSize(full);
        assertThat(replay.collections()).filteredOn(GcCollection::getBlocking).hasSize(blocking);
        assertThat(replay.pauseNanos()).hasSize(pauses);
        assertThat(replay.pauseNanos().stream().mapToLong(Long::longValue).sum() / 1000)
                .isEqualTo(pausedMicros);
        assertThat(replay.stalls()).hasSize(stalls);
        assertThat(replay.events()).extracting(Event::getEndNs).isSorted();
    }

    @Test
    void aFailedPromotionAndItsFullGcAreOneCollection() throws IOException {
        Replay replay = Replay.of(recording("cms-11"));

        assertThat(replay.collections()).extracting(GcCollection::getGcId).doesNotContain(12L, 14L);
        assertThat(replay.collection(15).getFailures()).containsExactly("Promotion failed", "Concurrent Mode Failure");
        assertThat(replay.collection(15).getPauseNs() / 100_000).isEqualTo(426);
        assertThat(replay.pauses())
                .filteredOn(pause -> pause.getGcId() == 12)
                .extracting(Pause::getName)
                .containsExactly("Pause Initial Mark");
    }

    @Test
    void parallelGivesExactSurvival() throws IOException {
        Replay replay = Replay.of(recording("parallel-25"));

        assertThat(replay.starts().get(0).getMaxHeapBytes()).isEqualTo(128 * Replay.MB);
        assertThat(replay.collection(0).getCopiedBytes()).isEqualTo(5_226_280);
        assertThat(replay.collection(0).getPromotedBytes()).isEqualTo(11_378_688);
        assertThat(replay.collection(0).getSurvivalEstimated()).isFalse();
        assertThat(replay.events().get(replay.events().size() - 1).getEnd()).isNotNull();
    }

    @Test
    void whatACycleFreedIsUnknownAndSaidToBe() throws IOException {
        Replay replay = Replay.of(recording("zgc-generational-21"));

        assertThat(replay.collections()).extracting(GcCollection::getFreedBytes).containsOnlyNulls();
        assertThat(replay.notes()).contains("cannot tell all bytes freed");
        assertThat(replay.collection(3).getKind()).isEqualTo(GcKind.young);
    }
}
