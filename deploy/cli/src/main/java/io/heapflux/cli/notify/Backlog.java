package io.heapflux.cli.notify;

import io.heapflux.cli.group.Place;
import io.heapflux.cli.notify.Pages.Read;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells news from history. An alert of the last hour passes. Of the older ones only conditions matter, and each is held
 * back until its run is seen to be running now and all alerts up to then have been read without its end.
 */
final class Backlog {
    /** An alert that is older when it is read, by either of its two times, is no news in itself. */
    static final long MAX_AGE_MS = Duration.ofHours(1).toMillis();

    /** Lets the job finish the last minutes of a backlog, and the topics be read to the same point. */
    static final long SETTLE_MS = 3000;

    /** Without summaries to go by: twice the time that the job takes, by default, to say that a run is gone. */
    static final long UNCONTRADICTED_MS = Duration.ofMinutes(10).toMillis();

    /** When notifications are first switched on, what is over by then is news for only so long. */
    private static final long FIRST_AGE_MS = Duration.ofMinutes(15).toMillis();

    /** A run that knows only its uptime starts at the epoch, which says nothing of its age. */
    private static final long EARLIEST_DATE_MS =
            Instant.parse("1990-01-01T00:00:00Z").toEpochMilli();

    private static final class Held {
        final Read read;
        final long sinceMs;

        @Nullable
        Long confirmedMs;

        Held(Read read, long sinceMs) {
            this.read = read;
            this.sinceMs = sinceMs;
        }
    }

    final LifeSigns signs = new LifeSigns();
    private final boolean readsSummaries;
    private final List<Read> passed = new ArrayList<>();
    private final Map<String, Held> oldConditions = new LinkedHashMap<>();

    /** By run. The age of an uptime shows only in how far its run goes on at once. */
    private final Map<String, List<Held>> uptimed = new LinkedHashMap<>();

    private long newsFromMs = Long.MIN_VALUE;
    private long settleMs = SETTLE_MS;

    Backlog(boolean readsSummaries) {
        this.readsSummaries = readsSummaries;
    }

    static boolean isDate(@Nullable Long timeMs) {
        return timeMs != null && timeMs >= EARLIEST_DATE_MS;
    }

    void switchedOnAt(long nowMs) {
        newsFromMs = nowMs - FIRST_AGE_MS;
    }

    boolean isOld(Read read, long nowMs) {
        long writtenMs = read.place().writtenMs();
        Long timeMs = read.alert().getTimeMs();
        long happenedMs = timeMs != null && isDate(timeMs) ? Math.min(timeMs, writtenMs) : writtenMs;
        return writtenMs < newsFromMs || nowMs - happenedMs > MAX_AGE_MS;
    }

    void add(Read read, long nowMs) {
        Alert alert = read.alert();
        if (alert.getStatus() == AlertStatus.resolved) {
            oldConditions.remove(Incidents.conditionOf(alert));
        } else if (isOld(read, nowMs)) {
            if (alert.getStatus() == AlertStatus.open) {
                oldConditions.put(Incidents.conditionOf(alert), new Held(read, nowMs));
            }
            return;
        }
        if (uptimed.containsKey(alert.getRun()) || (alert.getTimeMs() != null && !isDate(alert.getTimeMs()))) {
            uptimed.computeIfAbsent(alert.getRun(), run -> new ArrayList<>()).add(new Held(read, nowMs));
        } else {
            passed.add(read);
        }
    }

    /** Takes over an old condition from the earlier sender. New records may have been added before that is done. */
    void addEarlier(Read opening, long nowMs) {
        String condition = Incidents.conditionOf(opening.alert());
        boolean overtaken = Stream.concat(
                        passed.stream(),
                        uptimed.values().stream().flatMap(List::stream).map(held -> held.read))
                .anyMatch(read -> Incidents.conditionOf(read.alert()).equals(condition));
        if (!overtaken) {
            oldConditions.putIfAbsent(condition, new Held(opening, nowMs));
        }
    }

    /** Judges what is held back, now that the topics have been read to their ends. */
    void caughtUp(long nowMs) {
        oldConditions.values().removeIf(held -> {
            if (held.confirmedMs == null && isConfirmed(held, nowMs)) {
                held.confirmedMs = nowMs;
            } else if (held.confirmedMs != null && nowMs - held.confirmedMs >= settleMs) {
                // Its incident opens now, or it could take the id of one that came and went meanwhile.
                Place place = held.read.place();
                return passed.add(new Read(held.read.alert(), new Place(place.partition(), place.offset(), nowMs)));
            }
            // The job ends every condition of a silent run well before, unless its state was reset.
            return nowMs - held.sinceMs > Paging.GIVE_UP_MS;
        });
        uptimed.entrySet().removeIf(run -> {
            long waitedMs = nowMs - run.getValue().get(0).sinceMs;
            // A run that races for good, as a simulated one does, must still page.
            boolean racing = waitedMs < 10 * settleMs && signs.hasLeapt(run.getKey(), nowMs - settleMs);
            if (waitedMs < settleMs || racing) {
                return false;
            }
            passRecent(run.getValue());
            return true;
        });
    }

    private boolean isConfirmed(Held held, long nowMs) {
        return readsSummaries
                ? signs.isAlive(held.read.alert().getRun(), nowMs)
                : nowMs - held.sinceMs >= UNCONTRADICTED_MS;
    }

    private void passRecent(List<Held> ofOneRun) {
        List<Read> reads = ofOneRun.stream().map(held -> held.read).toList();
        Map<Place, Long> ends = Pages.endsOf(reads);
        for (Read read : reads) {
            Alert alert = read.alert();
            Long timeMs = alert.getTimeMs();
            boolean holds = alert.getStatus() == AlertStatus.open && !ends.containsKey(read.place());
            if (holds
                    || alert.getStatus() == AlertStatus.resolved
                    || timeMs == null
                    || signs.timeSince(alert.getRun(), timeMs) <= MAX_AGE_MS) {
                passed.add(read);
            }
        }
    }

    /** Returns, once, the alerts that are to page. */
    List<Read> take() {
        List<Read> taken = List.copyOf(passed);
        passed.clear();
        return taken;
    }

    /** Includes the latest summary of each run, or the next sender would wait a minute for another. */
    Stream<Place> places() {
        return Stream.concat(
                        oldConditions.values().stream(),
                        uptimed.values().stream().flatMap(List::stream))
                .flatMap(held -> Stream.concat(
                        Stream.of(held.read.place()),
                        signs.placeOf(held.read.alert().getRun())));
    }

    void hurry() {
        settleMs = 0;
    }

    /** Returns whether nothing is about to pass. */
    boolean isSettled(long nowMs) {
        return passed.isEmpty()
                && uptimed.isEmpty()
                && oldConditions.values().stream().noneMatch(held -> isConfirmed(held, nowMs));
    }
}
