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

    private record Writer(Author author, String isolate) {}

    private final Map<Writer, Moment> last = new HashMap<>();
    private final Map<Author, Long> lastWrapperDates = new HashMap<>();
    private int rises;
    private int falls;

    /** A date has fallen, and an uptime or id that did not rise shows that it was no step of the clock. */
    private boolean dateFell;

    void see(Line line, boolean isGcLine) {
        if (last.size() + lastWrapperDates.size() > MAX_AUTHORS) {
            last.clear();
            lastWrapperDates.clear();
        }
        if (line.continues) {
            return;
        }
        int step = 0;
        if (line.dateNs != NONE) {
            Long before = lastWrapperDates.put(line.author, line.dateNs);
            step = before == null ? 0 : compare(line.dateNs, before);
        }
        if (isGcLine) {
            Moment now = Moment.of(line);
            Writer writer = new Writer(line.author, now.isolate());
            Moment before = last.get(writer);
            last.put(writer, before == null ? now : now.after(before));
            step = before == null ? step : step(now, before, step);
        }
        rises += step > 0 ? 1 : 0;
        falls += step < 0 ? 1 : 0;
    }

    private int step(Moment now, Moment before, int byWrapper) {
        int byDate = compare(now.date(), before.date());
        int byUptime = compare(now.uptimeNs(), before.uptimeNs());
        byDate = byDate == 0 ? byWrapper : byDate;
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
        return (rises >= RISES_TO_BE_SURE && rises * 3 >= falls) || (falls >= FALLS_TO_BE_SURE && isBackwards());
    }

    boolean mayBeBackwards() {
        return falls > rises;
    }

    boolean isBackwards() {
        return falls > rises * 3 && (falls > 1 || dateFell);
    }
}
