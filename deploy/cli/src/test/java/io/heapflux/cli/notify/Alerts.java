package io.heapflux.cli.notify;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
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
}
