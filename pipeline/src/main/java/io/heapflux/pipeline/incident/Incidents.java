package io.heapflux.pipeline.incident;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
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

    private record Key(
            String service, String rule, @Nullable String soleRun) {}

    private final Map<Key, TreeMap<Long, Incident>> byOpening = new HashMap<>();

    private final boolean criticalRunsApart;

    /** Makes one incident of all that a rule finds in a service at a time. */
    public Incidents() {
        this(false);
    }

    private Incidents(boolean criticalRunsApart) {
        this.criticalRunsApart = criticalRunsApart;
    }

    /** Makes the incidents that page. Each run that turns critical has its own, so that no other can swallow it. */
    public static Incidents forPaging() {
        return new Incidents(true);
    }

    /** Returns the run whose own page this alert belongs to, or null if it shares one with its service. */
    public static @Nullable String soleRunOf(Alert alert) {
        return alert.getSeverity() == Severity.critical ? alert.getRun() : null;
    }

    /** Returns what all records of a condition have in common. */
    public static String conditionOf(Alert alert) {
        return requireNonNullElse(alert.getConditionId(), alert.getId());
    }

    /** Returns whether it opens a condition again, as its run was taken to be gone and is back. */
    public static boolean isReopening(Alert alert) {
        return alert.getStatus() == AlertStatus.open && !conditionOf(alert).equals(alert.getId());
    }

    /** Returns the incident that the alert opened or changed, or null if it resolves a condition that is not open. */
    public @Nullable Incident add(Alert alert, long atMs) {
        if (alert.getStatus() == AlertStatus.resolved) {
            // The rule's severity may have been changed since the condition opened.
            Incident shared = resolve(null, alert, atMs);
            return shared == null && criticalRunsApart ? resolve(alert.getRun(), alert, atMs) : shared;
        }
        Incident incident = incidentAt(alert, atMs);
        incident.add(alert, atMs);
        return absorbLater(incident);
    }

    /** Adds an opening whose resolution, if it is given, was read first. It leaves a later opening of the condition open. */
    public void addOver(Alert opening, long atMs, @Nullable Alert resolution, long untilMs) {
        Incident incident = incidentAt(opening, atMs);
        incident.addOver(opening, atMs);
        incident.extendTo(untilMs);
        absorbLater(incident);
        if (resolution != null && resolution.getRunGone()) {
            incident.noteGone(resolution);
        }
    }

    private Incident absorbLater(Incident incident) {
        NavigableMap<Long, Incident> timeline = timelineOf(incident.first(), incident.soleRun());
        Map.Entry<Long, Incident> next;
        while ((next = timeline.higherEntry(incident.openedMs())) != null
                && next.getKey() <= incident.lastMs() + MERGE_MS) {
            incident.absorb(next.getValue());
            timeline.remove(next.getKey());
        }
        return incident;
    }

    /** Adds an alert to the incident that is known to have opened then, however far apart the two are. */
    public Incident addTo(long openedMs, @Nullable String soleRun, Alert alert, long atMs) {
        Incident incident =
                timelineOf(alert, soleRun).computeIfAbsent(openedMs, unused -> new Incident(alert, openedMs, soleRun));
        incident.add(alert, atMs);
        return incident;
    }

    private NavigableMap<Long, Incident> timelineOf(Alert alert, @Nullable String soleRun) {
        return byOpening.computeIfAbsent(
                new Key(alert.getService(), alert.getRule(), soleRun), unused -> new TreeMap<>());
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

    private Incident incidentAt(Alert alert, long atMs) {
        String soleRun = criticalRunsApart ? soleRunOf(alert) : null;
        NavigableMap<Long, Incident> timeline = timelineOf(alert, soleRun);
        Map.Entry<Long, Incident> before = timeline.floorEntry(atMs);
        if (before != null
                && (before.getValue().hasOpenCondition()
                        || atMs <= before.getValue().lastMs() + MERGE_MS)) {
            return before.getValue();
        }
        Incident opened = new Incident(alert, atMs, soleRun);
        timeline.put(atMs, opened);
        return opened;
    }

    private @Nullable Incident resolve(@Nullable String soleRun, Alert alert, long atMs) {
        for (Incident incident : timelineOf(alert, soleRun).descendingMap().values()) {
            if (incident.resolves(alert)) {
                incident.extendTo(atMs);
                return absorbLater(incident);
            }
        }
        return null;
    }
}
