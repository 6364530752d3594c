package io.heapflux.pipeline.report;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.Rolling;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.SurvivalRates;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Live results as lines for a terminal. */
public final class LiveText {
    private LiveText() {}

    public static String line(Alert alert) {
        return Units.printable("ALERT " + alert.getRule() + "  " + RunText.name(alert.getService(), alert.getInstance())
                + ": " + alert.getMessage());
    }

    /** Returns a row for each window, with its run's rolling figures. */
    public static List<String> table(Collection<RunWindow> latest) {
        Table table = new Table("lrrrrrrl")
                .row(
                        "Last 10 s",
                        "GCs",
                        "Blocking",
                        "Max pause",
                        "Paused",
                        "Allocation",
                        "Survival",
                        "5 min GCs:windows");
        latest.stream()
                .sorted(Comparator.comparing(window -> RunText.name(window.getService(), window.getInstance())))
                .forEach(window -> {
                    Durations pauses = window.getPauses();
                    Rolling rolling = window.getRolling();
                    SurvivalRates survival = window.getSurvival().getOfUsed();
                    table.row(
                            RunText.name(window.getService(), window.getInstance()),
                            window.getCollections(),
                            window.getBlockingCollections(),
                            Units.millis(pauses == null ? null : pauses.getMaxMs()),
                            Units.percent(window.getPausedShare()),
                            Units.perSecond(window.getAllocationBytesPerSecond()),
                            Units.percent(survival == null ? null : survival.getSurvival()),
                            rolling == null
                                    ? Units.UNKNOWN
                                    : Units.histogram(
                                            window.getRollingCountRates().get(0).getAll()));
                });
        return table.lines("");
    }
}
