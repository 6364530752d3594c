package io.heapflux.readers.follow;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.collector.RunMark;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.stats.Windows;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Dates the runs of a log that has no dates, so that they stand beside the rest of the fleet and not in 1970. The last
 * event of each is taken to be from when the log was last written.
 */
final class UndatedRuns {
    /** A reader counts uptime from 1970. A look ahead also puts stamps without a year in 2001. */
    private static final long YEAR_2010_NS = 1_262_304_000_000_000_000L;

    private final Map<String, Long> lastEnds = new LinkedHashMap<>();
    private long writtenNs;

    static boolean isUndated(Event event) {
        Long endNs = event.getEndNs();
        return endNs != null && endNs < YEAR_2010_NS;
    }

    /** Returns what corrects OpenJ9's stamps, which are in the local time of the machine that its sidecar shares. */
    static long zoneShiftNs(Event start) {
        Long endNs = start.getEndNs();
        if (endNs == null || !start.getRuntime().equals(Runtimes.OPENJ9)) {
            return 0;
        }
        LocalDateTime local = LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(endNs), ZoneOffset.UTC);
        return -TimeUnit.SECONDS.toNanos(
                ZoneId.systemDefault().getRules().getOffset(local).getTotalSeconds());
    }

    /** Returns the run's shift, unless an older release saved it for lines that have a year or a wrapper's date now. */
    static long shiftOf(Event event, RunMark run) {
        boolean datedTheRun = isOfDevice(event) || run.getShiftNs() > YEAR_2010_NS;
        return datedTheRun && !isUndated(event) ? 0 : run.getShiftNs();
    }

    /** Begins a look at the events up to this time. */
    void lookUpTo(Instant written) {
        lastEnds.clear();
        writtenNs = TimeUnit.MILLISECONDS.toNanos(written.toEpochMilli());
    }

    void see(Event event) {
        Long endNs = event.getEndNs();
        if (endNs != null && isUndated(event)) {
            lastEnds.merge(clockOf(event), endNs, Math::max);
        }
    }

    boolean hasSeen(Event start) {
        return lastEnds.containsKey(clockOf(start));
    }

    /** Returns whole windows, so that each holds the events that it does in replay. */
    long shiftNs(Event start) {
        // A run that began in the part before has another id in this look, where it is the first.
        long firstRun = lastEnds.values().stream().findFirst().orElse(requireNonNull(start.getEndNs()));
        return Windows.indexOf(writtenNs - lastEnds.getOrDefault(clockOf(start), firstRun)) * Windows.LENGTH_NS;
    }

    /** A device's processes share its clock, which counts from its start. Others count from their own start. */
    private static String clockOf(Event event) {
        return isOfDevice(event) ? "" : event.getRun();
    }

    private static boolean isOfDevice(Event event) {
        return event.getRuntime().equals(Runtimes.ART) || event.getRuntime().equals(Runtimes.ARK);
    }
}
