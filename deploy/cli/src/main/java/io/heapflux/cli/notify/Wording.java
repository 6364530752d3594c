package io.heapflux.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.report.AlertEvidence;
import io.heapflux.schemas.results.Alert;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** An incident in words, and the way to it on the dashboard. */
record Wording(@Nullable String dashboardUrl) {
    private static final long BEFORE_MS = 15 * 60_000;
    private static final long AFTER_MS = 5 * 60_000;

    String summary(Notification notification) {
        Alert worst = notification.worst();
        int count = notification.instanceCount();
        return worst.getRule() + " in " + worst.getService() + ", on "
                + (count == 1 ? notification.instances().get(0) : count + " instances")
                + gone(notification);
    }

    private static String gone(Notification notification) {
        int gone = notification.goneRuns();
        if (gone == 0) {
            return "";
        }
        return notification.instanceCount() == 1 && gone == 1 && notification.resolved()
                ? "; the run is gone"
                : "; " + (gone == 1 ? "1 run is" : gone + " runs are") + " gone";
    }

    String instances(Notification notification) {
        int unnamed = notification.instanceCount() - notification.instances().size();
        return String.join(", ", notification.instances()) + (unnamed == 0 ? "" : " and " + unnamed + " more");
    }

    String evidence(Notification notification) {
        return String.join("\n", AlertEvidence.lines(notification.worst()));
    }

    @Nullable
    String link(Notification notification) {
        Alert worst = notification.worst();
        if (dashboardUrl == null) {
            return null;
        }
        Long atMs = worst.getTimeMs();
        return dashboardUrl.replaceFirst("/*(#.*)?$", "") + "/#/run?id=" + URLEncoder.encode(worst.getRun(), UTF_8)
                + (atMs == null ? "" : "&from=" + (atMs - BEFORE_MS) + "&to=" + (atMs + AFTER_MS) + "&at=" + atMs);
    }
}
