package io.heapflux.pipeline.report;

import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.RecentGc;
import java.util.ArrayList;
import java.util.List;

/** What an alert rests on, in lines that fit a notification. */
public final class AlertEvidence {
    private static final int MAX_GCS = 5;

    private AlertEvidence() {}

    public static List<String> lines(Alert alert) {
        List<String> lines = new ArrayList<>();
        Origin origin = alert.getOrigin();
        lines.add("seen on " + RunText.name(alert.getService(), alert.getInstance())
                + (alert.getTimeMs() == null ? "" : " at " + Units.moment(alert.getTimeMs()))
                + (origin == null ? "" : " in " + origin.getFile())
                + (origin == null || origin.getLine() == null ? "" : ":" + origin.getLine()));
        alert.getFigures().forEach(figure -> lines.add(figure.getName() + ": " + value(figure)));
        List<RecentGc> gcs = alert.getPrecedingGcs();
        gcs.subList(Math.max(0, gcs.size() - MAX_GCS), gcs.size()).forEach(gc -> lines.add(describe(gc)));
        return lines;
    }

    private static String value(Figure figure) {
        double value = figure.getValue();
        String plain = value == Math.rint(value)
                ? Long.toString((long) value)
                : String.valueOf(Math.round(value * 100) / 100.0);
        return switch (figure.getUnit()) {
            case share -> Units.percent(value);
            case ms -> Units.millis(value);
            case bytes -> Units.bytes(value);
            case bytesPerSecond -> Units.perSecond(value);
            case factor -> plain + " times";
            case perMinute -> plain + " a minute";
            case count, other -> plain;
        };
    }

    private static String describe(RecentGc gc) {
        return gc.getKind() + " GC at " + Units.moment(gc.getTimeMs()) + ": pause " + Units.millis(gc.getPauseMs())
                + ", heap " + Units.bytes(gc.getUsedBeforeBytes()) + " to " + Units.bytes(gc.getUsedAfterBytes());
    }
}
