package io.heapflux.pipeline.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

class SilentTest {
    private final Patient jvm = new Patient();
    private final RunTable runs = new RunTable(StageSettings.DEFAULT);
    private final Results all = new Results();

    @Test
    void opensOnceAfterAMinuteAndResolvesWhenTheSourceIsBack() {
        process(jvm.script.heartbeat(1000).events);
        sweep(12);
        assertThat(all.alerts()).isEmpty();
        sweep(30);
        assertThat(all.windows()).hasSize(1);
        process(jvm.script.heartbeat(300_000).events);
        assertThat(Patient.story(all.alerts())).containsExactly("open 61", "resolved 300");
    }

    @Test
    void evictionResolvesIt() {
        process(jvm.script.heartbeat(1000).events);
        sweep(13);
        process(runs.sweepSilent(1000, 5000, 1000));
        assertThat(Patient.story(all.alerts())).containsExactly("open 61", "resolved 66");
        assertThat(all.alerts().get(1).getMessage()).contains("evicted");
    }

    @Test
    void filesImportsAndSourcesWithoutHeartbeatsAreNeverSilent() {
        process(jvm.script.gc(1000).events);
        process(new Patient("file", "G1").script.heartbeat(1000).idle(0).events);
        Patient imported = new Patient("imported", "G1");
        imported.start().setImported(true);
        process(imported.script.heartbeat(1000).events);
        sweep(30);
        assertThat(all.alerts()).isEmpty();
    }

    @Test
    void eventsThatTheJobHadNotReadYetOvertakeTheMarker() {
        process(jvm.script.heartbeat(1000).events);
        sweep(12);
        List<Event> markers = runs.sweepSilent(0, 5000, Long.MAX_VALUE);
        assertThat(markers).hasSize(1);
        process(jvm.script.heartbeat(3000).events);
        process(markers);
        assertThat(all.alerts()).isEmpty();
    }

    @Test
    void theConditionsOfAKilledProcessEndAfterFiveMinutesAndNotDuringALongPause() {
        process(jvm.every(1000, 5000, Patient.full(990, 985)).script.events);
        Alert opened = exhaustion().get(0);

        sweep(59);
        assertThat(exhaustion()).containsExactly(opened);
        sweep(200);

        assertThat(exhaustion())
                .hasSize(2)
                .last()
                .returns(AlertStatus.resolved, Alert::getStatus)
                .returns(true, Alert::getRunGone)
                .returns(opened.getId(), Alert::getConditionId)
                .returns("Nothing has come from the run for 5 min, so it is taken to be gone", Alert::getMessage);
    }

    @Test
    void aRunThatComesBackOpensThemAgainAndOtherwiseGivesTheAlertsOfAReplay() {
        process(jvm.every(1000, 5000, Patient.full(990, 985)).script.events);
        sweep(70);
        process(jvm.every(1000, 3000, Patient.full(990, 985)).calm(10 * Patient.MINUTE).script.events);

        List<Alert> live = exhaustion();
        assertThat(live)
                .extracting(alert -> alert.getStatus().name())
                .containsExactly("open", "resolved", "open", "resolved");
        assertThat(live.get(2).getMessage()).isEqualTo(live.get(0).getMessage());
        assertThat(live).extracting(Alert::getId).doesNotHaveDuplicates();
        assertThat(List.of(live.get(0), live.get(3))).isEqualTo(jvm.alerts(Rule.HEAP_EXHAUSTION));
    }

    @Test
    void silenceItselfEndsWithTheRun() {
        process(jvm.script.heartbeat(1000).events);
        sweep(200);

        assertThat(Patient.story(all.alerts())).containsExactly("open 61", "resolved 301");
    }

    @Test
    void historyIsMarkedUntilTheRunSendsLiveEvents() {
        jvm.start().setReprocessed(true);
        List<FlatEvent> stored = Script.flattened(jvm.every(1000, 5000, Patient.full(990, 985)).script.events);
        stored.forEach(event -> event.history = true);
        Script.append(all, new StageFeed().process(new Batch(runs, stored)));
        sweep(70);
        assertThat(exhaustion()).extracting(Alert::getReprocessed).containsExactly(true);

        process(jvm.every(1000, 1000, Patient.full(990, 985)).script.events);
        assertThat(exhaustion()).extracting(Alert::getReprocessed).containsExactly(true, false);
    }

    private List<Alert> exhaustion() {
        return Patient.of(Rule.HEAP_EXHAUSTION, all.alerts());
    }

    private void sweep(int times) {
        for (int i = 0; i < times; i++) {
            process(runs.sweepSilent(0, 5000, Long.MAX_VALUE));
        }
    }

    private void process(List<Event> events) {
        Script.append(all, new StageFeed().process(new Batch(runs, Script.flattened(events))));
    }
}
