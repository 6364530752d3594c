package io.heapflux.pipeline.incident;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Merges alerts, in any order, into incidents. It has no clock, and is not thread-safe. */
public final class Incidents {
    /** Alerts that are at most this far apart are one incident. */
    public static final long MERGE_MS = 5 * 60_000;

    static final Comparator<Alert> BY_GRAVITY = Comparator.comparing(Alert::getSeverity)
            .thenComparing(alert -> requireNonNullElse(alert.getDurationMs(), 0.0));

    private record Key(String service, String rule) {}

    private final Map<Key, TreeMap<Long, Incident>> byOpening = new HashMap<>();

    /** Returns the incident that the alert opened or changed, or null if it resolves a condition that is not known. */
    public @Nullable Incident add(Alert alert, long atMs) {
        NavigableMap<Long, Incident> timeline = timelineOf(alert);
        Incident incident = alert.getStatus() == AlertStatus.resolved
                ? resolve(timeline, alert, atMs)
                : raise(timeline, alert, atMs);
        if (incident != null) {
            Map.Entry<Long, Incident> next;
            while ((next = timeline.higherEntry(incident.openedMs())) != null
                    && next.getKey() <= incident.lastMs() + MERGE_MS) {
                incident.absorb(next.getValue());
                timeline.remove(next.getKey());
            }
        }
        return incident;
    }

    /** Adds an alert to the incident that is known to have opened then, however far apart the two are. */
    public Incident addTo(long openedMs, Alert alert, long atMs) {
        Incident incident = timelineOf(alert).computeIfAbsent(openedMs, unused -> new Incident(alert, openedMs));
        incident.add(alert, atMs);
        return incident;
    }

    private NavigableMap<Long, Incident> timelineOf(Alert alert) {
        return byOpening.computeIfAbsent(new Key(alert.getService(), alert.getRule()), unused -> new TreeMap<>());
    }

    /** Returns the gravest first. Among equals, a diagnosis stands before the long GCs that it explains. */
    public List<Incident> ranked() {
        return byOpening.values().stream()
                .flatMap(timeline -> timeline.values().stream())
                .sorted(Comparator.comparing(Incident::severity, Comparator.reverseOrder())
                        .thenComparing(incident -> incident.worst().getStatus() == AlertStatus.fired)
                        .thenComparing(Incident::worst, BY_GRAVITY.reversed())
                        .thenComparing(Incident::openedMs)
                        .thenComparing(Incident::id))
                .toList();
    }

    /** Removes and returns the incidents that no alert from this time on can join. */
    public List<Incident> removeOver(long nowMs) {
        List<Incident> over = new ArrayList<>();
        for (NavigableMap<Long, Incident> timeline : byOpening.values()) {
            timeline.values()
                    .removeIf(incident ->
                            !incident.hasOpenCondition() && incident.lastMs() + MERGE_MS < nowMs && over.add(incident));
        }
        byOpening.values().removeIf(Map::isEmpty);
        return over;
    }

    private static Incident raise(NavigableMap<Long, Incident> timeline, Alert alert, long atMs) {
        Map.Entry<Long, Incident> before = timeline.floorEntry(atMs);
        boolean joins = before != null
                && (before.getValue().hasOpenCondition()
                        || atMs <= before.getValue().lastMs() + MERGE_MS);
        Incident incident = before != null && joins ? before.getValue() : new Incident(alert, atMs);
        incident.add(alert, atMs);
        timeline.put(incident.openedMs(), incident);
        return incident;
    }

    private static @Nullable Incident resolve(NavigableMap<Long, Incident> timeline, Alert alert, long atMs) {
        for (Incident incident : timeline.descendingMap().values()) {
            if (incident.resolves(requireNonNullElse(alert.getConditionId(), ""))) {
                incident.extendTo(atMs);
                return incident;
            }
        }
        return null;
    }
}
