package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Alerts as incidents, and the latest of each rule as they are. When full, it forgets the oldest that are over. */
public final class AlertLog implements Sink<Alert> {
    private static final int MAX_INCIDENTS = 4000;
    private static final int ALERTS_PER_RULE = 100;
    private static final int MAX_CONDITIONS = 20_000;

    private record Placed(Alert alert, long atMs) {}

    private static final Comparator<Placed> BY_TIME = Comparator.comparingLong(Placed::atMs)
            .thenComparingLong(placed -> placed.alert.getSequence())
            .thenComparing(placed -> placed.alert.getId());

    /** Kept apart, or a condition that an old log left open would swallow today's. */
    private final Incidents live = new Incidents();

    private final Incidents history = new Incidents();
    /** The records of the latest conditions by offset, since the topic is also read backwards. */
    private final Map<String, TreeMap<Long, Placed>> conditions = new LinkedHashMap<>();

    private final Map<String, TreeSet<Placed>> latestByRule = new HashMap<>();
    private final Range range;
    private long added;

    public AlertLog(Range range) {
        this.range = range;
    }

    @Override
    public void add(Alert alert, long offset, long writtenMs) {
        boolean isHistory = Boolean.TRUE.equals(alert.getImported()) || alert.getReprocessed();
        long timeMs = requireNonNullElse(alert.getTimeMs(), 0L);
        if (requireNonNullElse(alert.getSinceMs(), alert.getStatus() == AlertStatus.resolved ? 0 : timeMs)
                > range.toMs()) {
            // What began later would only crowd out what is asked for.
            return;
        }
        // The uptimes of two live runs do not compare, but the times of their alerts' arrival do.
        long atMs = isHistory || Range.isDate(timeMs) ? timeMs : writtenMs;
        merge(isHistory ? history : live, new Placed(alert, atMs), offset);
        if (range.overlaps(requireNonNullElse(alert.getSinceMs(), timeMs), timeMs)) {
            TreeSet<Placed> latest = latestByRule.computeIfAbsent(alert.getRule(), rule -> new TreeSet<>(BY_TIME));
            latest.add(new Placed(alert, atMs));
            if (latest.size() > ALERTS_PER_RULE) {
                latest.pollFirst();
            }
        }
        if (++added % MAX_INCIDENTS == 0) {
            trim(live);
            trim(history);
        }
    }

    private void merge(Incidents incidents, Placed placed, long offset) {
        Alert alert = placed.alert;
        Map.Entry<Long, Placed> next = null;
        if (alert.getStatus() != AlertStatus.fired) {
            TreeMap<Long, Placed> records =
                    conditions.computeIfAbsent(Incidents.conditionOf(alert), id -> new TreeMap<>());
            records.put(offset, placed);
            next = records.higherEntry(offset);
            if (conditions.size() > MAX_CONDITIONS) {
                conditions.remove(conditions.keySet().iterator().next());
            }
        }
        if (next == null) {
            incidents.add(alert, placed.atMs);
        } else if (alert.getStatus() == AlertStatus.open) {
            Placed end = next.getValue();
            boolean resolves = end.alert.getStatus() == AlertStatus.resolved;
            incidents.addOver(alert, placed.atMs, resolves ? end.alert : null, resolves ? end.atMs : placed.atMs);
        }
    }

    /** Returns the runs of which the last word on some condition is that they are gone. */
    Set<String> goneRuns() {
        return conditions.values().stream()
                .map(records -> records.lastEntry().getValue().alert)
                .filter(Alert::getRunGone)
                .map(Alert::getRun)
                .collect(Collectors.toSet());
    }

    private static void trim(Incidents incidents) {
        incidents.ranked().stream()
                .map(Incident::lastMs)
                .sorted(Comparator.reverseOrder())
                .skip(MAX_INCIDENTS)
                .findFirst()
                .ifPresent(lastMs -> incidents.removeOver(lastMs + Incidents.MERGE_MS + 1));
    }

    /** Returns the active ones, gravest first, and then the others, latest first. */
    List<Finding> findings(long nowMs) {
        return Stream.concat(
                        live.ranked().stream().map(incident -> new Finding(incident, isActive(incident, nowMs))),
                        history.ranked().stream().map(incident -> new Finding(incident, false)))
                .sorted(Comparator.comparingLong(finding ->
                        finding.active() ? Long.MIN_VALUE : -finding.incident().lastMs()))
                .toList();
    }

    private static boolean isActive(Incident incident, long nowMs) {
        return incident.hasOpenCondition()
                || (incident.worst().getStatus() == AlertStatus.fired
                        && incident.lastMs() + Incidents.MERGE_MS > nowMs);
    }

    /** Returns those that are active or touch the range. One that was placed by its arrival may, for all we know. */
    public List<Json> incidentsInRange(long nowMs) {
        return findings(nowMs).stream()
                .filter(finding -> finding.overlaps(range) || finding.active() || !finding.hasOwnTimes())
                .limit(ALERTS_PER_RULE)
                .map(Finding::toJson)
                .toList();
    }

    /** Returns the newest first. */
    public List<Alert> alerts() {
        return latestByRule.values().stream()
                .flatMap(Set::stream)
                .sorted(BY_TIME.reversed())
                .map(Placed::alert)
                .toList();
    }
}
