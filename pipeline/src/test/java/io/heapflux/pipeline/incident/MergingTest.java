package io.heapflux.pipeline.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MergingTest {
    @Property(tries = 200, seed = "1")
    void theOrderInWhichRunsAreReadChangesNoIncident(@ForAll long seed) {
        Random random = new Random(seed);
        List<Alert> byRun = new ArrayList<>();
        for (int run = 0; run < 6; run++) {
            for (long atMs = random.nextInt(9_000_000); atMs < 9_000_000; atMs += 1 + random.nextInt(4_000_000)) {
                Alert opened = alert(run, atMs, AlertStatus.open, null);
                atMs += 1 + random.nextInt(600_000);
                byRun.addAll(List.of(opened, alert(run, atMs, AlertStatus.resolved, opened.getId())));
            }
        }

        assertThat(spans(byRun))
                .isEqualTo(spans(byRun.stream()
                        .sorted(Comparator.comparing(Alert::getTimeMs))
                        .toList()));
    }

    @Test
    void criticalRunsAreOneIncidentToReadAndOnePageEach() {
        Incidents toRead = new Incidents();
        Incidents toPage = Incidents.forPaging();
        for (int run = 0; run < 3; run++) {
            Alert alert = alert(run, run, AlertStatus.open, null);
            alert.setSeverity(Severity.critical);
            toRead.add(alert, run);
            toPage.add(alert, run);
        }

        assertThat(toRead.ranked()).hasSize(1);
        assertThat(toPage.ranked()).map(Incident::soleRun).containsExactly("run-0", "run-1", "run-2");
    }

    private static Set<List<Long>> spans(List<Alert> alerts) {
        Incidents incidents = new Incidents();
        alerts.forEach(alert -> incidents.add(alert, alert.getTimeMs()));
        return incidents.ranked().stream()
                .map(incident -> List.of(incident.openedMs(), incident.lastMs(), incident.alerts()))
                .collect(Collectors.toSet());
    }

    private static Alert alert(int run, long atMs, AlertStatus status, String conditionId) {
        return Alert.newBuilder()
                .setId(run + "/" + atMs)
                .setRule("leak")
                .setRun("run-" + run)
                .setService("shop")
                .setRuntime("hotspot")
                .setSequence(0)
                .setMessage("")
                .setTimeMs(atMs)
                .setStatus(status)
                .setConditionId(conditionId)
                .build();
    }
}
