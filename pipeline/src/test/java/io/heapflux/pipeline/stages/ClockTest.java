package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private static final String ALL = "art.gc.gc-count-rate-histogram";
    private static final long NOW = 1_800_000_000_000L;
    private static final int STEADY_GCS = 3600;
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

    /** Half an hour with a pause of 35 ms every 500 ms, which is 7% and raises nothing. */
    private static Script steady(IntToLongFunction errorMs) {
        Script script = new Script().start(NOW);
        for (int i = 1; i <= STEADY_GCS; i++) {
            script.gc(NOW + i * 500L + errorMs.applyAsLong(i), Script.pausing(35 * Script.MS));
        }
        return script.end(NOW + STEADY_GCS * 500L + errorMs.applyAsLong(STEADY_GCS));
    }

    private static void assertUndisturbed(Script script, double pausedWithin) {
        assertThat(script.replay().alerts()).isEmpty();
        assertThat(finalWindows(script).stream()
                        .mapToLong(RunWindow::getCollections)
                        .sum())
                .isEqualTo(STEADY_GCS);
        assertThat(script.summary().getLateEvents()).isZero();
        assertThat(script.summary().getPausedShare()).isCloseTo(0.07, within(pausedWithin));
    }

    /** From 1 s to 30 years, evenly over the orders of magnitude. */
    private static long anyStepMs(Random random) {
        return (long) Math.pow(10, 3 + 9 * random.nextDouble());
    }

    @Property(tries = 60, seed = "5")
    void oneWrongStampOfAnySizeChangesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        long errorMs = anyStepMs(random) * (random.nextBoolean() ? 1 : -1);
        int wrong = 2 + random.nextInt(STEADY_GCS - 10);
        Script script = steady(i -> i == wrong ? errorMs : 0);

        assertUndisturbed(script, 0.0005);
        assertThat(finalWindows(script))
                .extracting(RunWindow::getStartMs)
                .hasSize(181)
                .doesNotHaveDuplicates();
        if (Math.abs(errorMs) > 11_000) {
            assertThat(script.summary().getMisdatedEvents()).isEqualTo(1);
        }
    }

    @Property(tries = 60, seed = "6")
    void aClockSetBackByAnyAmountChangesNoRate(@ForAll long seed) {
        Random random = new Random(seed);
        long stepMs = anyStepMs(random);
        int from = 2 + random.nextInt(STEADY_GCS - 100);
        Script script = steady(i -> i >= from ? -stepMs : 0);

        assertUndisturbed(script, 0.0005);
        assertThat(finalWindows(script)).extracting(RunWindow::getStartMs).doesNotHaveDuplicates();
    }

    @Property(tries = 60, seed = "7")
    void aClockThatIsOffForAWhileComesBackToItsSource(@ForAll long seed) {
        Random random = new Random(seed);
        long errorMs = (60_000 + anyStepMs(random) % 7_000_000) * (random.nextBoolean() ? 1 : -1);
        int from = 300 + random.nextInt(2000);
        int until = from + 2 + random.nextInt(40);
        Script script = steady(i -> i >= from && i < until ? errorMs : 0);

        assertUndisturbed(script, 0.002);
        assertThat(script.summary().getEndMs()).isEqualTo(NOW + STEADY_GCS * 500L);
    }

    @Test
    void theLastWordsOfAQuietRunOpenTheirConditionAtOnce() {
        Script script = new Script().start(NOW).gc(NOW + 1000);
        script.gc(NOW + 1_800_000, Script.kind(GcKind.full).andThen(gc -> gc.setCause("System.gc()")));

        assertThat(script.replay().alerts())
                .singleElement()
                .returns("explicit-gc", Alert::getRule)
                .returns(NOW + 1_800_000, Alert::getSinceMs);
        List<Alert> before = script.replay().alerts();
        assertThat(script.gc(NOW + 1_801_000).replay().alerts()).isEqualTo(before);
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
