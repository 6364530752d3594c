package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import java.util.HashMap;
import java.util.Map;

/**
 * Tells whether a log has its oldest or its newest line first, by how often its stamps rise and fall. A restart or a
 * step of the clock is one fall, and processes that share a file give rises as well as falls.
 */
final class Direction {
    private static final int RISES_TO_BE_SURE = 8;
    private static final int FALLS_TO_BE_SURE = 32;
    private static final int MAX_AUTHORS = 4096;

    private static final class Votes {
        long rises;
        long falls;

        void add(int step) {
            rises += step > 0 ? 1 : 0;
            falls += step < 0 ? 1 : 0;
        }
    }

    private final Map<Map.Entry<Author, String>, Moment> last = new HashMap<>();
    private final Map<Author, Long> lastWrapperDates = new HashMap<>();
    private final Votes steps = new Votes();

    /** A store that sorts by date can leave the lines of one date in the order in which they were written. */
    private final Votes stepsWithinDate = new Votes();

    /** A date has fallen, and an uptime or id that did not rise shows that it was no step of the clock. */
    private boolean dateFell;

    private boolean lastEndedRecord;

    void see(Line line, boolean isGcLine) {
        if (last.size() + lastWrapperDates.size() > MAX_AUTHORS) {
            last.clear();
            lastWrapperDates.clear();
        }
        if (line.continues) {
            return;
        }
        Long dateBefore = line.dateNs == NONE ? null : lastWrapperDates.put(line.author, line.dateNs);
        int step = dateBefore == null ? 0 : compare(line.dateNs, dateBefore);
        boolean sameDate = dateBefore != null && step == 0;
        if (isGcLine) {
            Moment now = Moment.of(line);
            Map.Entry<Author, String> writer = Map.entry(line.author, now.isolate());
            Moment before = last.get(writer);
            last.put(writer, before == null ? now : now.after(before));
            step = before == null ? step : step(now, before, step);
        }
        // HotSpot ends a record with its CPU times, which tells the order of lines with equal stamps.
        boolean endsRecord =
                line.indexOf(") User=", line.start) > 0 || line.has(line.skipSpaces(line.start), "[Times: ");
        if (sameDate) {
            stepsWithinDate.add(step != 0 ? step : Boolean.compare(endsRecord, lastEndedRecord));
        } else {
            steps.add(step);
        }
        lastEndedRecord = endsRecord;
    }

    private int step(Moment now, Moment before, int byWrapper) {
        int byDate = byWrapper == 0 ? compare(now.date(), before.date()) : byWrapper;
        int byUptime = compare(now.uptimeNs(), before.uptimeNs());
        int byId = compare(now.gcId(), before.gcId());
        dateFell |= byDate < 0 && (byUptime < 0 || (byUptime == 0 && now.gcId() != NONE && byId <= 0));
        if (byDate != 0) {
            return byDate < 0 && byUptime > 0 ? 0 : byDate;
        }
        // Cycles finish out of turn, so ids count only in a log without times.
        boolean timed = now.date() != NONE || now.uptimeNs() != NONE;
        return timed ? byUptime : byId;
    }

    private static int compare(long now, long before) {
        return now == NONE || before == NONE ? 0 : Long.compare(now, before);
    }

    boolean isCertain() {
        return isBackwards() ? steps.falls >= FALLS_TO_BE_SURE : steps.rises >= RISES_TO_BE_SURE;
    }

    boolean mayBeBackwards() {
        return telling().falls > telling().rises;
    }

    boolean isBackwards() {
        return telling().falls > telling().rises * 3 && (telling().falls > 1 || dateFell);
    }

    boolean isForwardsWithinDate() {
        return steps.falls > 0 && stepsWithinDate.rises > stepsWithinDate.falls;
    }

    private Votes telling() {
        return steps.rises + steps.falls > 0 ? steps : stepsWithinDate;
    }
}
