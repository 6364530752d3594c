package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.stats.RuntimeStats;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountRateTest {
    private static final String ALL = "art.gc.gc-count-rate-histogram";
    private static final String BLOCKING = "art.gc.blocking-gc-count-rate-histogram";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0    | 1000 2000b 9999                        | ''          | ''
            7000 | 8000 9999 10000 20000                  | 1:1,2:1     | 0:2
            0    | 25000 26000 61000                      | 0:5,2:1     | 0:6
            0    | 1000b 2000 3000b 12000 15000b 31000b   | 0:1,2:1,3:1 | 0:1,1:1,2:1
            0    | 1000b 3600000                          | 0:359,1:1   | 0:359,1:1
            """)
    void workedExamples(long startMs, String endTimes, String all, String blocking) {
        Script script = new Script().start(startMs);
        for (String end : endTimes.split(" ", -1)) {
            script.gc(Long.parseLong(end.replace("b", "")), gc -> gc.setBlocking(end.endsWith("b")));
        }
        RuntimeStats heapsOwn = new RuntimeStats();
        Script.flattened(script.events).forEach(heapsOwn::accept);

        assertThat(script.summary().getRuntimeStats())
                .containsEntry(ALL, all)
                .containsEntry(BLOCKING, blocking)
                .isEqualTo(heapsOwn.toMap());
    }

    @Test
    void staysExactWhereArtMergesBuckets() {
        Script script = new Script().start(0);
        for (int i = 0; i < 250; i++) {
            script.gc(i * 10L);
        }
        assertThat(script.heartbeat(10_000).summary().getRuntimeStats()).containsEntry(ALL, "250:1");
    }

    @Test
    void aGapOfAnyLengthIsOneRecord() {
        Script script = new Script().start(0).gc(1000).gc(86_400_000).end(86_400_001);

        assertThat(script.replay().windows())
                .extracting(
                        RunWindow::getStartMs,
                        RunWindow::getEndMs,
                        RunWindow::getWindowCount,
                        RunWindow::getCollections)
                .containsExactly(
                        tuple(0L, 10_000L, 1L, 1L),
                        tuple(10_000L, 86_400_000L, 8639L, 0L),
                        tuple(86_400_000L, 86_410_000L, 1L, 1L));
        RunSummary summary = script.summary();
        assertThat(summary.getRollingCountRates().get(0).getAll()).containsExactly(new Bucket(0L, 30L));
        assertThat(summary.getRollingCountRates().get(1).getAll()).containsExactly(new Bucket(0L, 360L));
    }

    @Test
    void windowsThatMayHaveLostEventsAreLeftOutAndCounted() {
        RunSummary summary = new Script()
                .start(0)
                .gc(1000)
                .gc(11_000)
                .lose(2)
                .gc(35_000)
                .gc(41_000)
                .gc(42_000)
                .heartbeat(50_000)
                .summary();

        assertThat(summary.getLostEvents()).isEqualTo(2);
        assertThat(summary.getCollections()).isEqualTo(5);
        assertThat(summary.getRuntimeStats()).containsEntry(ALL, "1:1,2:1");
        assertThat(summary.getCountRate().getIncompleteWindows()).isEqualTo(3);
        assertThat(summary.getRollingCountRates().get(0).getIncompleteWindows()).isEqualTo(3);
    }

    @Test
    void aRunWithoutTimeHasCountsButNothingThatNeedsTime() {
        Script script = new Script().start(-1).gc(-1, Script.heap(9, 3, 10)).gc(-1, Script.heap(9, 3, 10));
        RunSummary summary = script.summary();

        assertThat(summary.getPauses().getCount()).isEqualTo(2);
        assertThat(summary.getRuntimeStats())
                .containsEntry("art.gc.gc-count", "2")
                .doesNotContainKeys(ALL, BLOCKING);
        assertThat(summary)
                .extracting(
                        RunSummary::getStartMs,
                        RunSummary::getCountRate,
                        RunSummary::getRolling,
                        RunSummary::getPausedShare,
                        RunSummary::getAllocationBytesPerSecond)
                .containsOnlyNulls();
        assertThat(script.replay().windows()).isEmpty();
    }
}
