package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private static final String ALL = "art.gc.gc-count-rate-histogram";
    private static final long NOW = 1_800_000_000_000L;
    private static final long YEAR = 366 * 86_400_000L;

    @ParameterizedTest
    @ValueSource(longs = {0, NOW - 3 * 3_600_000, NOW + 3 * 3_600_000, NOW + 70 * YEAR})
    void oneAbsurdTimeChangesNoFinalWindow(long absurdMs) {
        Script sound = script(NOW + 12_000);
        Script absurd = script(absurdMs);

        assertThat(finalWindows(absurd))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("pausedShare", "rolling.pausedShare")
                .isEqualTo(finalWindows(sound));
        assertThat(absurd.summary())
                .returns(1L, RunSummary::getMisdatedEvents)
                .returns(0L, RunSummary::getLateEvents)
                .returns(sound.summary().getEndMs(), RunSummary::getEndMs)
                .returns(sound.summary().getRuntimeStats(), RunSummary::getRuntimeStats);
    }

    private static Script script(long thirdMs) {
        return new Script()
                .start(NOW)
                .gc(NOW + 11_000)
                .gc(thirdMs)
                .idle(0)
                .gc(NOW + 15_000)
                .gc(NOW + 25_000)
                .end(NOW + 31_000);
    }

    private static List<RunWindow> finalWindows(Script script) {
        return script.replay().windows().stream()
                .filter(window -> !window.getProvisional())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, NOW + 70 * YEAR})
    void anAbsurdStartIsForgotten(long startMs) {
        RunSummary summary = new Script()
                .start(startMs)
                .gc(NOW + 1000)
                .gc(NOW + 2000)
                .gc(NOW + 12_000)
                .summary();

        assertThat(summary.getStartMs()).isEqualTo(NOW + 1000);
        assertThat(summary.getRuntimeStats()).containsEntry(ALL, "2:1");
    }

    @Test
    void aClockThatIsWrongForAWhileLeavesNoYearsOfEmptyWindows() {
        RunSummary summary = new Script()
                .start(NOW)
                .gc(NOW + 1000)
                .gc(NOW + YEAR)
                .gc(NOW + YEAR + 1000)
                .gc(NOW + 31_000)
                .gc(NOW + 32_000)
                .gc(NOW + 33_000)
                .heartbeat(NOW + 40_000)
                .summary();

        assertThat(summary.getCollections()).isEqualTo(6);
        assertThat(summary.getEndMs()).isEqualTo(NOW + 40_000);
        assertThat(summary.getRuntimeStats()).containsEntry(ALL, "0:2,1:1,3:1");
    }

    @Test
    void anAbsurdEndDoesNotStretchTheRun() {
        assertThat(new Script().start(NOW).gc(NOW + 1000).end(NOW + 70 * YEAR).summary())
                .returns(RunStatus.ended, RunSummary::getStatus)
                .returns(NOW + 1000, RunSummary::getEndMs);
    }

    @Test
    void aRealSilenceShowsAsProvisionalAtOnceAndAsFinalWithTheNextEvent() {
        Script script = new Script().start(0).gc(1000).gc(10 * YEAR, Script.pausing(300 * Script.MS));

        assertThat(script.summary().getRuntimeStats()).containsEntry(ALL, "0:31622399,1:1");
        assertThat(script.replay().alerts()).hasSize(1);
        assertThat(script.replay().windows()).hasSize(3).allMatch(RunWindow::getProvisional);
        assertThat(finalWindows(script.heartbeat(10 * YEAR + 1)))
                .extracting(RunWindow::getWindowCount)
                .containsExactly(1L, 31_622_399L);
    }
}
