package io.heapflux.cli.notify;

import io.heapflux.cli.group.Place;
import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The incidents that are not done with. Their time is when the job wrote their alerts: the runs' own clocks need not
 * agree with each other, or with the receiver's.
 */
final class Pages {
    record Read(Alert alert, Place place) {}

    private static final Comparator<Read> BY_TIME = Comparator.comparing(read -> read.place.writtenMs());

    private final Incidents incidents = Incidents.forPaging();
    private final Map<Incident, Page> pages = new HashMap<>();

    /** The opening of each fault's latest incident. An alert from before it would give that incident a new id. */
    private final Map<String, Long> openedByFault = new HashMap<>();

    void addAll(List<Read> reads) {
        reads.stream().sorted(BY_TIME).forEach(this::add);
    }

    private void add(Read read) {
        long openedMs = openedByFault.getOrDefault(Pin.faultOf(read.alert, Incidents.soleRunOf(read.alert)), 0L);
        note(read, incidents.add(read.alert, Math.max(openedMs, read.place.writtenMs())));
    }

    private void note(Read read, @Nullable Incident incident) {
        if (incident != null) {
            pages.computeIfAbsent(incident, Page::new).note(read.alert, read.place);
            openedByFault.merge(Pin.faultOf(incident), incident.openedMs(), Math::max);
        }
    }

    /** Returns when each of these openings was resolved, if it was. They are in the order in which they were written. */
    static Map<Place, Long> endsOf(List<Read> reads) {
        Map<Place, Long> ends = new HashMap<>();
        Map<String, Read> openings = new HashMap<>();
        for (Read read : reads) {
            String condition = Incidents.conditionOf(read.alert);
            // Of a run that was gone and came back, the record between the two openings may not have been kept.
            Read opening = read.alert.getStatus() == AlertStatus.open
                    ? openings.put(condition, read)
                    : openings.remove(condition);
            if (opening != null) {
                ends.put(opening.place, read.place.writtenMs());
            }
        }
        return ends;
    }

    /**
     * Makes the earlier sender's incidents again. Only a few of their alerts were kept, so gaps prove nothing.
     *
     * @return the old conditions that are open and in no incident, which that sender had yet to judge
     */
    List<Read> restore(List<Read> recalled, List<Pin> pins, Predicate<Read> isOld) {
        Map<String, NavigableMap<Long, Pin>> pinsByFault = new HashMap<>();
        pins.forEach(pin -> pinsByFault
                .computeIfAbsent(pin.fault(), unused -> new TreeMap<>())
                .put(pin.openedMs(), pin));
        List<Read> reads = recalled.stream().sorted(BY_TIME).toList();
        Map<Place, Long> ends = endsOf(reads);
        List<Read> unjudged = new ArrayList<>();
        for (Read read : reads) {
            if (read.alert.getStatus() == AlertStatus.resolved) {
                add(read);
                continue;
            }
            boolean open = read.alert.getStatus() == AlertStatus.open && !ends.containsKey(read.place);
            String soleRun = pinnedRunOf(read.alert, pinsByFault);
            NavigableMap<Long, Pin> openings = pinsByFault.get(Pin.faultOf(read.alert, soleRun));
            // An alert may have been written a little before the one that was read first, and a condition long before.
            long latestMs =
                    open ? Long.MAX_VALUE : ends.getOrDefault(read.place, read.place.writtenMs()) + Incidents.MERGE_MS;
            Map.Entry<Long, Pin> pinned = openings == null ? null : openings.floorEntry(latestMs);
            if (open && isOld.test(read) && (pinned == null || pinned.getValue().told() == Stage.RESOLVED)) {
                unjudged.add(read);
            } else if (pinned != null) {
                note(read, incidents.addTo(pinned.getKey(), soleRun, read.alert, read.place.writtenMs()));
            } else if (openings == null && !isOld.test(read)) {
                add(read);
            }
        }
        return unjudged;
    }

    /** An earlier version paged once for all critical runs of a service. Such an incident must end under its id. */
    private static @Nullable String pinnedRunOf(Alert alert, Map<String, NavigableMap<Long, Pin>> pinsByFault) {
        String soleRun = Incidents.soleRunOf(alert);
        NavigableMap<Long, Pin> shared = pinsByFault.get(Pin.faultOf(alert, null));
        boolean toldAsOne = shared != null && shared.lastEntry().getValue().told() == Stage.CRITICAL;
        return toldAsOne && !pinsByFault.containsKey(Pin.faultOf(alert, soleRun)) ? null : soleRun;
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
        openedByFault.remove(Pin.faultOf(page.incident), page.incident.openedMs());
    }
}
