package io.heapflux.bench.faults;

import io.heapflux.bench.faults.Webhook.Post;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds what the webhook heard against the committed alerts, once every run is over. */
final class PageAudit {
    private record Trouble(String service, String rule) {
        static Trouble of(Alert alert) {
            return new Trouble(alert.getService(), alert.getRule());
        }

        static Trouble of(Post post) {
            return new Trouble(post.service(), post.rule());
        }
    }

    private final List<Committed<Alert>> raised;
    /** For the troubles that are single happenings, which only 5 quiet minutes resolve. */
    private final Map<Trouble, Long> lastFiredMs = new HashMap<>();

    private final long endMs = System.currentTimeMillis();

    PageAudit(List<Committed<Alert>> alerts) {
        raised = alerts.stream()
                .filter(alert -> alert.value().getStatus() != AlertStatus.resolved
                        && alert.value().getSeverity() != Severity.notice
                        && Role.of(alert.value().getService()).pages)
                .toList();
        raised.stream()
                .filter(alert -> alert.value().getStatus() == AlertStatus.fired)
                .forEach(alert -> lastFiredMs.merge(Trouble.of(alert.value()), alert.writtenMs(), Math::max));
    }

    /** Returns the cases of each promise that these posts do not keep. Later posts may still keep it. */
    Map<String, List<?>> owed(List<Post> posts) {
        Map<Trouble, List<Post>> byTrouble = posts.stream().collect(Collectors.groupingBy(Trouble::of));
        Map<String, Post> latest = new HashMap<>();
        posts.forEach(post -> latest.put(post.incident(), post));
        List<String> unpaged = new ArrayList<>();
        List<String> unpagedInstances = new ArrayList<>();
        Set<String> criticalRuns = new HashSet<>();
        for (Committed<Alert> alert : raised) {
            Alert value = alert.value();
            List<Post> heard = byTrouble.getOrDefault(Trouble.of(value), List.of());
            if (Role.of(value.getService()) == Role.BELATED) {
                // An old condition pages only while it holds. The belated run's holds from its start to the end.
                if (value.getSeverity() == Severity.critical && heard.stream().noneMatch(Post::firing)) {
                    unpaged.add(value.getId());
                }
                continue;
            }
            if (heard.stream().noneMatch(post -> covers(post, latest.getOrDefault(post.incident(), post), alert))) {
                unpaged.add(value.getId());
            }
            if (value.getSeverity() == Severity.critical
                    && criticalRuns.add(value.getRun())
                    && heard.stream().noneMatch(post -> announces(post, alert))) {
                unpagedInstances.add(value.getId());
            }
        }
        return Map.of(
                "alerts were in no incident that paged", unpaged,
                "new critical instances did not page", unpagedInstances,
                "incidents were paged and never resolved",
                        latest.values().stream().filter(this::isOverdue).toList());
    }

    /** Partitions are not read in step, so an incident may start at a later alert than its earliest. */
    private static boolean covers(Post post, Post lastOfIncident, Committed<Alert> alert) {
        return post.firing()
                && post.startsMs() <= alert.writtenMs() + Incidents.MERGE_MS
                && (lastOfIncident.firing() || lastOfIncident.receivedMs() >= alert.writtenMs());
    }

    private static boolean announces(Post post, Committed<Alert> alert) {
        return post.firing()
                && post.severity().equals(Severity.critical.name())
                && post.receivedMs() >= alert.writtenMs()
                && post.instances().contains(alert.value().getInstance());
    }

    private boolean isOverdue(Post last) {
        return last.firing() && lastFiredMs.getOrDefault(Trouble.of(last), 0L) + Incidents.MERGE_MS < endMs;
    }

    void check(List<Post> posts, Findings findings) {
        owed(posts).forEach(findings::addAny);
        Set<Trouble> real =
                raised.stream().map(alert -> Trouble.of(alert.value())).collect(Collectors.toSet());
        findings.addAny(
                "pages were of history, of a healthy service or of no alert",
                posts.stream().filter(post -> !real.contains(Trouble.of(post))).toList());
    }
}
