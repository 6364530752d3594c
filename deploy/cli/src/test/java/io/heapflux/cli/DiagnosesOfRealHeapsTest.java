package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.engine.workload.Workload;
import io.heapflux.engine.workload.WorkloadRunner;
import io.heapflux.engine.workload.WorkloadSettings;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosesOfRealHeapsTest {
    @ParameterizedTest
    @CsvSource({
        "STEADY, 15,",
        "LEAK, 15, leak",
        "BURST, 5, explicit-gc gc-storm",
        "PROMOTION, 3, premature-promotion",
        "FRAGMENTATION, 5, fragmentation"
    })
    void eachWorkloadRaisesItsOwnDiagnosis(Workload workload, int minutes, String rules) {
        WorkloadSettings settings = new WorkloadSettings(
                workload, 41, "shop", "pod", Map.of(), Duration.ofMinutes(minutes), true, Duration.ZERO);
        // Pause times are the machine's, so a busy one could add this rule to any workload.
        assertThat(opened(sink -> WorkloadRunner.run(settings, sink, () -> false)))
                .extracting(Alert::getRule)
                .filteredOn(rule -> !rule.equals("gc-overhead"))
                .containsExactlyInAnyOrder(rules == null ? new String[0] : rules.split(" ", -1));
    }

    /**
     * Logs of JDK 17 over 40 s. One JVM keeps 150 MiB of its 256 at an even rate, the other fills a cache in 12 s and keeps
     * that. Both also promote objects that die a few seconds later.
     */
    @ParameterizedTest
    @ValueSource(strings = {"g1", "parallel", "serial", "zgc"})
    void aPlantedLeakIsFoundAndAWarmingCacheIsNot(String collector) {
        assertThat(leaks(collector + "-cache")).isEmpty();
        assertThat(leaks(collector + "-leak"))
                .singleElement()
                .satisfies(leak -> assertThat(leak.getFigures())
                        .filteredOn(figure -> figure.getName().equals("time to exhaustion"))
                        .singleElement()
                        .satisfies(figure -> assertThat(figure.getValue()).isBetween(20_000.0, 30_000.0)));
    }

    private static List<Alert> leaks(String log) {
        Inputs inputs =
                Inputs.open(List.of("src/test/resources/leaks/" + log + ".log.gz"), InputStream.nullInputStream());
        return opened(sink -> inputs.read(new ReadOptions(null, null, Map.of(), null), sink, bytes -> {})).stream()
                .filter(alert -> alert.getRule().equals("leak"))
                .toList();
    }

    private static List<Alert> opened(Consumer<Consumer<Event>> source) {
        List<Alert> alerts = new ArrayList<>();
        Replay replay = new Replay(results -> alerts.addAll(results.alerts()));
        source.accept(replay);
        replay.finish();
        alerts.removeIf(alert -> alert.getStatus() != AlertStatus.open);
        return alerts;
    }
}
