package io.heapflux.pipeline.web;

import static io.heapflux.pipeline.web.Synthetic.DATE_MS;
import static io.heapflux.pipeline.web.Synthetic.alert;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlertLogTest {
    private static final long HOUR_MS = 3_600_000;

    private final AlertLog log = new AlertLog(Range.ALL);

    private List<Boolean> activeAt(long nowMs) {
        return log.findings(nowMs).stream().map(Finding::active).toList();
    }

    @Test
    void aConditionIsOverEvenIfItsResolutionIsReadFirst() {
        Alert resolved = alert("b", "run", DATE_MS + HOUR_MS, AlertStatus.resolved);
        resolved.setConditionId("a");
        log.add(resolved, 1, DATE_MS + HOUR_MS);
        log.add(alert("a", "run", DATE_MS, AlertStatus.open), 0, DATE_MS);

        assertThat(activeAt(DATE_MS + HOUR_MS)).containsExactly(false);
        assertThat(log.findings(0).get(0).incident().lastMs()).isEqualTo(DATE_MS + HOUR_MS);
    }

    @Test
    void anImportedConditionIsNeverActiveAndSwallowsNoLiveOne() {
        Alert imported = alert("a", "old", DATE_MS, AlertStatus.open);
        imported.setImported(true);
        log.add(imported, 0, DATE_MS + HOUR_MS);
        log.add(alert("b", "new", DATE_MS + HOUR_MS, AlertStatus.open), 1, DATE_MS + HOUR_MS);

        assertThat(activeAt(DATE_MS + 9 * HOUR_MS)).containsExactly(true, false);
    }

    @Test
    void aLiveAlertWithAnUptimeIsActiveForFiveMinutesFromItsArrival() {
        log.add(alert("a", "run", 12_000, AlertStatus.fired), 0, DATE_MS);

        assertThat(activeAt(DATE_MS + 299_999)).containsExactly(true);
        assertThat(activeAt(DATE_MS + 300_000)).containsExactly(false);
    }

    @Test
    void aPastRangeKeepsItsIncidentAndItsLaterResolutionAmongManyNewerOnes() {
        AlertLog past = new AlertLog(new Range(DATE_MS - HOUR_MS, DATE_MS + HOUR_MS));
        past.add(alert("a", "run", DATE_MS, AlertStatus.open), 0, DATE_MS);
        Alert resolved = alert("b", "run", DATE_MS + 2 * HOUR_MS, AlertStatus.resolved);
        resolved.setConditionId("a");
        past.add(resolved, 1, DATE_MS);
        for (int i = 3; i < 9000; i++) {
            past.add(alert("a" + i, "run", DATE_MS + i * HOUR_MS, AlertStatus.fired), i, DATE_MS);
        }

        assertThat(past.findings(DATE_MS + 3 * HOUR_MS)).singleElement().satisfies(finding -> {
            assertThat(finding.incident().id()).isEqualTo("a");
            assertThat(finding.active()).isFalse();
        });
    }

    @Test
    void whenFullItKeepsWhatIsOpenAndTheLatest() {
        Alert open = alert("open", "run", DATE_MS, AlertStatus.open);
        open.setRule("silent");
        log.add(open, 0, DATE_MS);
        for (int i = 1; i < 12_000; i++) {
            log.add(alert("a" + i, "run", DATE_MS + i * HOUR_MS, AlertStatus.fired), i, DATE_MS);
        }

        assertThat(log.findings(Long.MAX_VALUE).stream()
                        .map(finding -> finding.incident().id()))
                .hasSize(4001)
                .startsWith("open", "a11999");
        assertThat(log.alerts()).hasSize(101);
    }

    @Test
    void aConditionsLastRecordDecidesInWhateverStepsTheTopicIsReadBackwards() {
        Alert opening = alert("a", "run", DATE_MS, AlertStatus.open);
        for (long gapMs : List.of(1000L, HOUR_MS)) {
            List<Alert> story = new ArrayList<>(List.of(opening));
            for (String next : List.of("gone", "back", "gone", "resolved")) {
                story.add(Synthetic.sequel(opening, next, DATE_MS + story.size() * gapMs));
                for (int step = 1; step <= story.size(); step++) {
                    AlertLog read = new AlertLog(Range.ALL);
                    for (int end = story.size(); end > 0; end -= step) {
                        for (int offset = Math.max(0, end - step); offset < end; offset++) {
                            read.add(story.get(offset), offset, DATE_MS);
                        }
                    }

                    assertThat(read.findings(DATE_MS).stream().filter(Finding::active))
                            .hasSize(next.equals("back") ? 1 : 0);
                    assertThat(read.goneRuns()).hasSize(next.equals("gone") ? 1 : 0);
                }
            }
        }
    }
}
