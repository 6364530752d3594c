package io.heapflux.cli.notify;

import io.heapflux.cli.group.Place;
import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An incident that people are told of, and the places of the alerts that it can be made of again. */
final class Page {
    /** Bridges the moment between one instance's recovery and the next one's alert. */
    static final long HOLD_MS = 10_000;

    private static final int MAX_NAMED_INSTANCES = 50;

    final Incident incident;

    /** The latest alert of each run, and the record that resolved it. */
    private final Map<String, List<Place>> placesByRun = new HashMap<>();

    private @Nullable Place worstHappening;
    private @Nullable Notification latest;

    Page(Incident incident) {
        this.incident = incident;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing alerts field by field would be slow.
    void note(Alert alert, Place place) {
        latest = null;
        if (alert.getStatus() == AlertStatus.resolved) {
            placesByRun.computeIfPresent(alert.getRun(), (run, opening) -> List.of(opening.get(0), place));
        } else if (incident.instancesByRun().containsKey(alert.getRun())) {
            placesByRun.put(alert.getRun(), List.of(place));
        }
        if (alert.getStatus() == AlertStatus.fired && incident.worst() == alert) {
            worstHappening = place;
        }
    }

    Stream<Place> places() {
        return Stream.concat(placesByRun.values().stream().flatMap(List::stream), Stream.ofNullable(worstHappening));
    }

    Pin pin(Stage told) {
        return new Pin(Pin.faultOf(incident), incident.openedMs(), told);
    }

    boolean isResolved(long nowMs, long holdMs) {
        long quietMs = incident.first().getStatus() == AlertStatus.fired ? Incidents.MERGE_MS : holdMs;
        return !incident.hasOpenCondition() && nowMs - incident.lastMs() >= quietMs;
    }

    Notification notification(boolean resolved) {
        if (latest == null || latest.resolved() != resolved) {
            List<String> instances = incident.instancesByRun().values().stream()
                    .distinct()
                    .sorted()
                    .toList();
            latest = new Notification(
                    pin(Stage.UNTOLD).incidentId(),
                    resolved,
                    incident.openedMs(),
                    incident.lastMs(),
                    incident.worst(),
                    incident.goneConditions().size(),
                    List.copyOf(instances.subList(0, Math.min(instances.size(), MAX_NAMED_INSTANCES))),
                    instances.size());
        }
        return latest;
    }
}
