package io.heapflux.pipeline.diagnosis;

import static io.heapflux.pipeline.Script.MS;
import static io.heapflux.pipeline.diagnosis.Patient.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stages.ServiceTable;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.state.Checkpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutlierTest {
    private static final long OPEN_FOR_MS = 10 * MINUTE;

    /** Seven instances have the longer pauses, and the eighth for three minutes very many short ones. */
    private static Results fleet(long calmAfterMs) {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            events.addAll(new Patient("run-" + i, "G1")
                    .every(5000, 4 * MINUTE + calmAfterMs, Script.pausing(30 * MS))
                    .script
                    .events);
        }
        Patient odd = new Patient("odd", "G1")
                .calm(MINUTE)
                .every(250, 3 * MINUTE, Script.pausing(10 * MS))
                .calm(calmAfterMs);
        events.addAll(odd.script.end(odd.nowMs).events);
        return Script.replay(events);
    }

    @Test
    void anInstanceUnlikeItsServiceOpensAndResolves() {
        List<Alert> alerts = Patient.of(Rule.OUTLIER, fleet(4 * MINUTE).alerts());
        assertThat(Patient.story(alerts)).containsExactly("open 120", "resolved 360");
        assertThat(alerts.get(0)).returns("odd", Alert::getRun).returns("hotspot", Alert::getRuntime);
        assertThat(alerts.get(0).getMessage()).endsWith("4% of the time, against 0.6% for the 7 others");
    }

    @Test
    void theJobFindsTheSameThroughCheckpointsAndThenStopsTicking() {
        for (long calmAfterMs : new long[] {0, 4 * MINUTE}) {
            Results replayed = fleet(calmAfterMs);
            List<ServiceSums> shares = new ArrayList<>(replayed.shares());
            shares.sort(Comparator.comparingLong(share -> share.key().startMs()));
            Map<String, Checkpoint> saved = new HashMap<>();
            List<Alert> live = new ArrayList<>();
            ServiceTable table = new ServiceTable(StageSettings.DEFAULT, OPEN_FOR_MS);
            long nowMs = 0;
            for (int step = 0; step < shares.size() + 30; step++) {
                if (step < shares.size()) {
                    nowMs = shares.get(step).key().startMs() + 10_000;
                    table.add(shares.get(step), step, nowMs);
                } else if (table.needsTicks()) {
                    nowMs += 5000;
                    table.tick(nowMs);
                }
                live.addAll(table.takeAlerts());
                table.checkpointChanged((key, value) -> saved.compute(key, (same, old) -> value));
                table = new ServiceTable(StageSettings.DEFAULT, OPEN_FOR_MS);
                table.restore(saved.values().stream());
            }
            assertThat(live).hasSize(2).isEqualTo(Patient.of(Rule.OUTLIER, replayed.alerts()));
            assertThat(table.needsTicks()).isFalse();
        }
    }
}
