package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.state.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChurnTest {
    private static final long DAY = 86_400_000;

    private final StageFeed stages = new StageFeed();
    private final Map<String, Checkpoint> topic = new HashMap<>();
    private RunTable runs = new RunTable(StageSettings.DEFAULT);

    @Test
    void aSilentRunIsEvictedAcrossARestartAndMayComeBack() {
        Script script = new Script().start(0).gc(1000);
        process(script.events);
        assertThat(runs.sweepSilent(0, 5000, DAY)).isEmpty();
        assertThat(process(runs.sweepSilent(5000, 5000, DAY)).windows())
                .singleElement()
                .returns(true, RunWindow::getProvisional);
        restart(StageSettings.DEFAULT);
        assertThat(runs.sweepSilent(DAY, 5000, DAY)).isEmpty();

        Results evicted = process(runs.sweepSilent(DAY + 5000, 5000, DAY));
        assertThat(evicted.windows()).singleElement().returns(false, RunWindow::getProvisional);
        assertThat(evicted.summaries())
                .singleElement()
                .returns(RunStatus.evicted, RunSummary::getStatus)
                .returns(false, RunSummary::getProvisional);
        assertThat(evicted.shares()).isEmpty();
        assertThat(runs.size()).isZero();

        restart(StageSettings.DEFAULT);
        Results back = process(script.gc(2 * DAY).events);
        assertThat(back.duplicates).isEqualTo(2);
        assertThat(back.summaries())
                .singleElement()
                .returns(2L, RunSummary::getResumedAtSequence)
                .returns("pod-1", RunSummary::getInstance)
                .returns(0L, RunSummary::getLostEvents);
    }

    @Test
    void anEventOvertakesItsEviction() {
        Script script = new Script().start(0);
        process(script.events);
        runs.sweepSilent(0, 5000, 0);
        List<Event> eviction = runs.sweepSilent(1, 5000, 0);
        process(script.gc(1000).events);

        assertThat(eviction).hasSize(1);
        assertThat(process(eviction).summaries()).isEmpty();
        assertThat(runs.size()).isEqualTo(1);
    }

    @Test
    void anEndedRunKnowsItsEventsAgainAndRefusesNewOnes() {
        Script script = new Script().start(0).gc(1000).end(2000);
        process(script.events);
        restart(StageSettings.DEFAULT);

        Results again = process(script.gc(3000).events);
        assertThat(again.duplicates).isEqualTo(3);
        assertThat(again.refusals()).extracting(Results.Refusal::place).containsExactly(3);
        assertThat(again.summaries()).isEmpty();
    }

    @Test
    void endedRunsTakeBoundedRoomAndTheOldestIsForgottenFirst() {
        for (int half = 0; half < 2; half++) {
            List<Event> events = new ArrayList<>();
            for (int i = 0; i < RunTable.MAX_RETIRED / 2 + 5; i++) {
                events.addAll(new Script("run-" + half + "-" + i, "hotspot").end(0).events);
            }
            process(events);
            restart(StageSettings.DEFAULT);
        }
        assertThat(runs.size()).isZero();
        assertThat(topic)
                .hasSize(RunTable.MAX_RETIRED)
                .doesNotContainKey("run/run-0-9")
                .containsKey("run/run-0-10");
    }

    @Test
    void thresholdsAndSpansCanChangeBetweenRestarts() {
        Script script = new Script().start(0);
        for (int i = 0; i < 60; i++) {
            script.gc(i * 10_000L);
        }
        process(script.events);
        LongGcThresholds strict = new LongGcThresholds(Script.MS / 2, 0, 0, 0, 0, 0);
        restart(new StageSettings(
                LongGcThresholds.DEFAULT,
                Map.of("shop", strict),
                List.of(60_000L, 400_000L, 7_200_000L),
                RuleSettings.DEFAULT,
                Map.of()));

        Results results = process(script.gc(600_000).events);
        assertThat(results.alerts()).singleElement().returns(0.5, Alert::getThresholdMs);
        RunWindow window = results.windows().get(0);
        assertThat(window.getRolling().getCollections()).isEqualTo(6);
        assertThat(window.getRollingCountRates())
                .flatExtracting(CountRate::getAll)
                .containsExactly(new Bucket(1L, 6L), new Bucket(1L, 40L), new Bucket(1L, 60L));
    }

    private Results process(List<Event> events) {
        return stages.process(new Batch(runs, Script.flattened(events)));
    }

    private void restart(StageSettings settings) {
        runs.checkpointChanged((key, value) -> topic.compute(key, (unused, older) -> value));
        runs = new RunTable(settings);
        runs.restore(topic.values().stream());
    }
}
