package io.heapflux.cli.notify;

import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.Severity;
import java.util.ArrayList;
import java.util.List;

/** Synthetic alerts of the service shop. */
public final class Alerts {
    public static final long NOW = 1_800_000_000_000L;

    private Alerts() {}

    public static Alert fired(String run, String rule) {
        return Alert.newBuilder()
                .setId(rule + "-of-" + run)
                .setRule(rule)
                .setRun(run)
                .setInstance("pod-" + run)
                .setService("shop")
                .setRuntime("hotspot")
                .setSequence(1)
                .setMessage("It is slow.")
                .setAdvice("Give it more heap.")
                .setFigures(List.of(new Figure("time paused", 0.25, FigureUnit.share)))
                .build();
    }

    public static Alert opened(String run, String rule) {
        Alert alert = fired(run, rule);
        alert.setStatus(AlertStatus.open);
        alert.setConditionId(alert.getId());
        return alert;
    }

    public static Alert resolved(Alert opened) {
        return Alert.newBuilder(opened)
                .setId(opened.getId() + "-resolved")
                .setStatus(AlertStatus.resolved)
                .build();
    }

    public static Alert critical(String run) {
        Alert alert = opened(run, "heap-exhaustion");
        alert.setSeverity(Severity.critical);
        return alert;
    }

    public static Alert gone(Alert opened) {
        return Alert.newBuilder(resolved(opened))
                .setId(opened.getId() + "/gone/1")
                .setRunGone(true)
                .build();
    }

    public static Alert back(Alert opened) {
        return Alert.newBuilder(opened).setId(opened.getId() + "/back/2").build();
    }

    public static Alert at(long timeMs, Alert alert) {
        return Alert.newBuilder(alert).setTimeMs(timeMs).build();
    }

    /** Returns the summary of a run that has come this far. */
    public static RunSummary running(String run, long endMs) {
        List<RunSummary> summaries = new ArrayList<>();
        Replay replay = new Replay(results -> summaries.addAll(results.summaries()));
        Event start = new RunEvents(run, "shop", "hotspot").next(endMs * 1_000_000);
        start.setStart(RunStart.newBuilder().build());
        replay.accept(start);
        replay.finish();
        return RunSummary.newBuilder(summaries.get(0))
                .setStatus(RunStatus.running)
                .build();
    }
}
