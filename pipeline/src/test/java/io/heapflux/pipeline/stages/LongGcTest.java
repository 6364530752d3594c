package io.heapflux.pipeline.stages;

import static io.heapflux.pipeline.Script.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.Alert;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongGcTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine ark art    | sensitive                 | 33
            engine ark art    | sensitive background      | 33
            engine ark art    | sensitive background idle | 33
            engine ark art    | starting background       | 33
            engine ark art    | foreground                | 33
            engine ark art    | unknown                   | 33
            engine ark art    | foreground idle           | 200
            engine ark art    | background                | 200
            engine ark art    | background idle           | 500
            graalvm           | unknown                   | 200
            hotspot openj9 v8 | unknown                   | 200
            hotspot openj9 v8 | sensitive                 | 200
            hotspot openj9 v8 | background idle           | 200
            """)
    void isLongOnlyStrictlyAboveItsThreshold(String runtimes, String words, long thresholdMs) {
        AppState state = words.equals("unknown")
                ? null
                : new AppState(
                        words.contains("background"),
                        words.contains("sensitive"),
                        words.contains("idle"),
                        words.contains("starting"));
        for (String runtime : runtimes.split(" ", -1)) {
            Script script = new Script("run", runtime)
                    .start(0)
                    .gc(1000, Script.pausing(thresholdMs * MS).andThen(gc -> gc.setAppState(state)))
                    .gc(2000, Script.pausing(thresholdMs * MS + 1).andThen(gc -> gc.setAppState(state)));

            assertThat(script.replay().alerts()).singleElement().satisfies(alert -> {
                assertThat(alert.getSequence()).isEqualTo(2);
                assertThat(alert.getThresholdMs()).isEqualTo((double) thresholdMs);
            });
            assertThat(script.summary().getLongGcs()).isEqualTo(1);
        }
    }

    @Test
    void pausesAndStallsCanBeLongButACyclesLengthCannot() {
        Script script = new Script()
                .start(0)
                .pause(1000, 200 * MS)
                .pause(2000, 201 * MS)
                .stall(3000, StallKind.allocation, 200 * MS)
                .stall(4000, StallKind.allocation, 250 * MS)
                .gc(9000, Script.concurrent(8000 * MS));

        assertThat(script.replay().alerts())
                .extracting(Alert::getMessage)
                .containsExactly(
                        "Pause Remark stopped the application for 201 ms, above the threshold of 200 ms",
                        "A wait for memory held up main for 250 ms, above the threshold of 200 ms");
    }

    @Test
    void theAlertComesWithItsEventAndHoldsItsContext() {
        Script script = new Script("r1", "ark").start(0).gc(1000, gc -> {
            Script.pausing(40 * MS)
                    .andThen(Script.surviving(1, 2, 3L, 4L))
                    .andThen(Script.heap(9, 5, 10))
                    .accept(gc);
            gc.setCause("Memory reach limit");
            gc.setMarkReason("Idle time task");
            gc.setPhases(List.of(new Phase("Mark", 30 * MS)));
            gc.setAppState(new AppState(true, true, false, false));
        });
        script.events.get(1).setOrigin(new Origin("gc.log", 17L));
        GcCollection gc = script.events.get(1).getCollection();

        Results results = new StageFeed()
                .process(new Batch(new RunTable(StageSettings.DEFAULT), Script.flattened(script.events)));

        assertThat(results.windows()).isEmpty();
        assertThat(results.alerts().get(0))
                .returns("r1/1/long-gc", Alert::getId)
                .returns("long-gc", Alert::getRule)
                .returns("pod-1", Alert::getInstance)
                .returns(1000L, Alert::getTimeMs)
                .returns(40.0, Alert::getDurationMs)
                .returns(gc.getKind(), Alert::getKind)
                .returns(gc.getCause(), Alert::getCause)
                .returns(gc.getMarkReason(), Alert::getMarkReason)
                .returns(gc.getAppState(), Alert::getAppState)
                .returns(gc.getPhases(), Alert::getPhases)
                .returns(gc.getSpaces(), Alert::getSpaces)
                .returns(gc.getHeap(), Alert::getHeap)
                .returns(new Origin("gc.log", 17L), Alert::getOrigin);
    }
}
