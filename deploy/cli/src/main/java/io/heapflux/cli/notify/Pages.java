package io.heapflux.cli.notify;

import io.heapflux.cli.group.Place;
import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The incidents that are not done with. Their time is when the job wrote their alerts: the runs' own clocks need not
 * agree with each other, or with the receiver's.
 */
final class Pages {
    record Read(Alert alert, Place place) {}

    private static final Comparator<Read> BY_TIME = Comparator.comparing(read -> read.place.writtenMs());

    private final Incidents incidents = new Incidents();
    private final Map<Incident, Page> pages = new HashMap<>();

    /** The opening of each fault's latest incident. An alert from before it would give that incident a new id. */
    private final Map<String, Long> openedByFault = new HashMap<>();

    void addAll(List<Read> reads) {
        reads.stream().sorted(BY_TIME).forEach(this::add);
    }

    private void add(Read read) {
        long openedMs = openedByFault.getOrDefault(Pin.faultOf(read.alert), 0L);
        note(read, incidents.add(read.alert, Math.max(openedMs, read.place.writtenMs())));
    }

    private void note(Read read, @Nullable Incident incident) {
        if (incident != null) {
            pages.computeIfAbsent(incident, Page::new).note(read.alert, read.place);
            openedByFault.merge(Pin.faultOf(read.alert), incident.openedMs(), Math::max);
        }
    }

    /** Makes the earlier sender's incidents again. Only a few of their alerts were kept, so gaps prove nothing. */
    void restore(List<Read> recalled, List<Pin> pins) {
        Map<String, TreeMap<Long, Pin>> pinsByFault = new HashMap<>();
        pins.forEach(pin -> pinsByFault
                .computeIfAbsent(pin.fault(), unused -> new TreeMap<>())
                .put(pin.openedMs(), pin));
        for (Read read : recalled.stream().sorted(BY_TIME).toList()) {
            long writtenMs = read.place.writtenMs();
            TreeMap<Long, Pin> openings = pinsByFault.get(Pin.faultOf(read.alert));
            if (openings != null && read.alert.getStatus() != AlertStatus.resolved) {
                // An alert may have been written a little before the one that was read first.
                Long openedMs = openings.floorKey(writtenMs + Incidents.MERGE_MS);
                if (openedMs != null) {
                    note(read, incidents.addTo(openedMs, read.alert, writtenMs));
                }
            } else {
                add(read);
            }
        }
    }

    Collection<Page> all() {
        return pages.values();
    }

    /** Returns those that no alert can join any more. They stay until they are removed. */
    List<Page> close(long nowMs) {
        return incidents.removeOver(nowMs).stream().map(pages::get).toList();
    }

    void remove(Page page) {
        pages.remove(page.incident);
        openedByFault.remove(Pin.faultOf(page.incident.first()), page.incident.openedMs());
    }
}
