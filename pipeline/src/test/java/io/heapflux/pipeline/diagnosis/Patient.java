package io.heapflux.pipeline.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A JVM with a heap of 1000 MiB, whose collections a test writes in stretches. */
final class Patient {
    static final long MIB = 1 << 20;
    static final long MINUTE = 60_000;

    final Script script;
    long nowMs;

    Patient() {
        this("run", "G1");
    }

    Patient(String run, String collector) {
        script = new Script(run, "hotspot").start(0);
        start().setCollector(collector);
        start().setMaxHeapBytes(1000 * MIB);
    }

    RunStart start() {
        return script.events.get(0).getStart();
    }

    Patient every(long stepMs, long forMs, Consumer<GcCollection> change) {
        for (long endMs = nowMs + forMs; nowMs < endMs; ) {
            nowMs += stepMs;
            script.gc(nowMs, change);
        }
        return this;
    }

    Patient calm(long forMs) {
        return every(5000, forMs, gc -> {});
    }

    static Consumer<GcCollection> full(long beforeMib, long afterMib) {
        return Script.kind(GcKind.full).andThen(Script.heap(beforeMib * MIB, afterMib * MIB, 1000 * MIB));
    }

    List<Alert> alerts(Rule rule) {
        List<Alert> alerts = script.replay().alerts();
        assertThat(alertsThroughCheckpoints()).isEqualTo(alerts);
        return of(rule, alerts);
    }

    private List<Alert> alertsThroughCheckpoints() {
        List<Alert> alerts = new ArrayList<>();
        StageFeed stages = new StageFeed();
        RunTable runs = new RunTable(StageSettings.DEFAULT);
        for (FlatEvent event : Script.flattened(script.events)) {
            alerts.addAll(stages.process(new Batch(runs, List.of(event))).alerts());
            List<Checkpoint> saved = new ArrayList<>();
            runs.checkpointChanged((key, value) -> saved.add(value));
            runs = new RunTable(StageSettings.DEFAULT);
            runs.restore(saved.stream());
        }
        return alerts;
    }

    static List<Alert> of(Rule rule, List<Alert> alerts) {
        return alerts.stream()
                .filter(alert -> alert.getRule().equals(rule.id()))
                .toList();
    }

    List<String> story(Rule rule) {
        return story(alerts(rule));
    }

    /** Returns each record's status and its time in seconds. */
    static List<String> story(List<Alert> alerts) {
        return alerts.stream()
                .map(alert -> alert.getStatus() + (alert.getTimeMs() == null ? "" : " " + alert.getTimeMs() / 1000))
                .toList();
    }
}
