package io.heapflux.pipeline.stages;

import static io.heapflux.pipeline.Script.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.Utilisation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class UtilisationTest {
    @Property(tries = 150, seed = "1")
    void itIsWhatTryingEveryIntervalFinds(@ForAll long seed) {
        Random random = new Random(seed);
        int lengthMs = 1 + random.nextInt(40_000);
        int longestGap = 1 << random.nextInt(12);
        int longestPause = 1 << random.nextInt(13);
        boolean[] paused = new boolean[lengthMs];
        Script run = new Script().start(0);
        for (int end = 1 + random.nextInt(longestGap); end <= lengthMs; end += random.nextInt(longestGap + 1)) {
            int length = random.nextInt(1 + Math.min(end, random.nextInt(20) == 0 ? longestPause : 3));
            Arrays.fill(paused, end - length, end, true);
            switch (random.nextInt(3)) {
                case 0 -> run.pause(end, length * MS);
                case 1 -> run.gc(end, Script.pausing(length * MS)).stall(end, StallKind.allocation, 50 * MS);
                default -> run.pause(end, length * MS).gc(end, Script.concurrent(end * MS));
            }
        }

        List<Utilisation> found = run.end(lengthMs).summary().getMinimumMutatorUtilisation();

        assertThat(found)
                .extracting(Utilisation::getSpanMs)
                .isEqualTo(Stream.of(10L, 100L, 1000L, 10_000L)
                        .filter(span -> span <= lengthMs)
                        .toList());
        assertThat(found)
                .allSatisfy(
                        span -> assertThat(span.getMinimum()).isEqualTo(bruteForce(paused, (int) span.getSpanMs())));
    }

    @Test
    void theWorstIntervalMayCrossAWindowsBoundary() {
        RunSummary run = new Script()
                .start(0)
                .pause(9_990, 300 * MS)
                .pause(10_400, 200 * MS)
                .end(30_000)
                .summary();

        assertThat(run.getMinimumMutatorUtilisation())
                .contains(new Utilisation(100L, 0.0, 9_990L), new Utilisation(1000L, 0.5, 10_400L));
    }

    @Test
    void itIsUnknownWithoutTimesOrPauses() {
        assertThat(new Script().start(-1).gc(-1).summary().getMinimumMutatorUtilisation())
                .isNull();
        assertThat(new Script()
                        .start(0)
                        .gc(20_000, gc -> gc.setPausesUnreported(true))
                        .summary()
                        .getMinimumMutatorUtilisation())
                .isNull();
    }

    @Test
    void aWindowHasTheHeapsExtremesAndItsConcurrentTime() {
        RunWindow window = new Script()
                .start(0)
                .gc(1000, Script.heap(900, 200, 1000))
                .pause(1500, 30 * MS)
                .gc(2000, Script.heap(700, 300, 1000))
                .gc(2500, Script.concurrent(1200 * MS))
                .end(3000)
                .replay()
                .windows()
                .get(0);

        assertThat(window)
                .extracting(
                        RunWindow::getHeapPeakBytes,
                        RunWindow::getHeapFloorBytes,
                        RunWindow::getConcurrentTimeMs,
                        RunWindow::getPromotedBytes)
                .containsExactly(900L, 200L, 1170.0, null);
    }

    private static double bruteForce(boolean[] paused, int span) {
        int[] runningBefore = new int[paused.length + 1];
        for (int ms = 0; ms < paused.length; ms++) {
            runningBefore[ms + 1] = runningBefore[ms] + (paused[ms] ? 0 : 1);
        }
        return IntStream.rangeClosed(span, paused.length)
                        .map(end -> runningBefore[end] - runningBefore[end - span])
                        .min()
                        .orElseThrow()
                / (double) span;
    }
}
