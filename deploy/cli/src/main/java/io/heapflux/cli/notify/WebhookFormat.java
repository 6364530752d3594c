package io.heapflux.cli.notify;

import io.heapflux.schemas.results.Alert;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One flat object for each change of an incident. */
record WebhookFormat(Wording wording) implements Format {
    @Override
    public Object body(Notification notification, long nowMs) {
        Alert worst = notification.worst();
        Map<String, @Nullable Object> body = new HashMap<>();
        body.put("id", notification.id());
        body.put("status", notification.resolved() ? "resolved" : "firing");
        body.put("rule", worst.getRule());
        body.put("service", worst.getService());
        body.put("severity", worst.getSeverity());
        body.put("startsAt", Instant.ofEpochMilli(notification.openedMs()));
        body.put("endsAt", notification.resolved() ? Instant.ofEpochMilli(notification.lastMs()) : null);
        body.put("summary", wording.summary(notification));
        body.put("message", worst.getMessage());
        body.put("evidence", wording.evidence(notification));
        body.put("advice", worst.getAdvice());
        body.put("instances", notification.instances());
        body.put("instanceCount", notification.instanceCount());
        body.put("goneRuns", notification.goneRuns());
        body.put("url", wording.link(notification));
        body.put("alert", worst);
        return body;
    }

    @Override
    public boolean expires() {
        return false;
    }
}
