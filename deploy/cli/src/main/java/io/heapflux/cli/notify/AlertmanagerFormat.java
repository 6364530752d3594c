package io.heapflux.cli.notify;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The body of {@code POST /api/v2/alerts}. */
record AlertmanagerFormat(Wording wording) implements Format {
    static final String PATH = "/api/v2/alerts";

    /** Long enough for a restart of all workers, or an outage of Kafka, not to look like a recovery. */
    static final Duration VALID_FOR = Duration.ofMinutes(15);

    /** Alertmanager drops a resolution whose end lies in its own future, and this clock may be ahead of its. */
    private static final Duration BACKDATED_BY = Duration.ofMinutes(1);

    @Override
    public Object body(Notification notification, long nowMs) {
        // Alertmanager refuses an end before the start, and a worker's clock may be ahead of this one.
        long startMs = Math.min(notification.openedMs(), nowMs);
        long endMs = notification.resolved()
                ? Math.max(startMs, Math.min(notification.lastMs(), nowMs - BACKDATED_BY.toMillis()))
                : nowMs + VALID_FOR.toMillis();
        Alert worst = notification.worst();
        Map<String, Object> alert = new HashMap<>();
        alert.put(
                "labels",
                Map.of(
                        "alertname", worst.getRule(),
                        "service", worst.getService(),
                        "severity", worst.getSeverity().name(),
                        "incident", notification.id(),
                        "source", "heapflux"));
        alert.put(
                "annotations",
                Map.of(
                        "summary", wording.summary(notification),
                        "description", worst.getMessage(),
                        "evidence", wording.evidence(notification),
                        "advice", requireNonNullElse(worst.getAdvice(), ""),
                        "instances", wording.instances(notification)));
        alert.put("startsAt", Instant.ofEpochMilli(startMs));
        alert.put("endsAt", Instant.ofEpochMilli(endMs));
        alert.compute("generatorURL", (name, none) -> wording.link(notification));
        return List.of(alert);
    }

    @Override
    public boolean expires() {
        return true;
    }
}
