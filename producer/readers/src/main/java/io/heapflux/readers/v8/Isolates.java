package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The isolates that write to one log. */
final class Isolates {
    /** No line says that an isolate is gone, so the one that has been silent longest makes room. */
    private static final int MAX_OPEN = 4096;

    private final LogContext context;
    private final Map<String, Integer> earlierIds = new HashMap<>();
    private final Map<String, Isolate> open = new LinkedHashMap<>(16, 0.75f, true);
    private Position first = Position.UNKNOWN;
    private boolean lackedSurvival;

    Isolates(LogContext context) {
        this.context = context;
    }

    boolean hasOnlyUnnamed() {
        return open.size() == (open.containsKey("") ? 1 : 0);
    }

    @Nullable
    Isolate find(String name) {
        return open.get(name);
    }

    void add(Collected record, boolean inCrashReport) {
        Isolate isolate = open.get(record.isolate());
        if (isolate == null || isolate.isSucceededBy(record, inCrashReport)) {
            if (isolate != null) {
                isolate.end("another run began");
            }
            isolate = new Isolate(context, earlierIds, record, inCrashReport);
            if (open.isEmpty()) {
                first = new Position(NONE, record.uptimeNs(), NONE, NONE, isolate.atStart, false);
            }
            open.put(record.isolate(), isolate);
            if (open.size() > MAX_OPEN) {
                Iterator<Isolate> oldest = open.values().iterator();
                oldest.next().release();
                oldest.remove();
            }
        }
        lackedSurvival |= record.gc().getSpaces().isEmpty();
        isolate.add(record, inCrashReport);
    }

    void settle() {
        open.values().forEach(Isolate::release);
    }

    void finish() {
        if (open.isEmpty()) {
            context.note("holds no finished collection, so there is nothing to report on it.");
        } else if (lackedSurvival && open.values().stream().noneMatch(Isolate::hasTables)) {
            context.note("has no sizes of generations, so survival is unknown. Add --trace-gc-nvp to get them.");
        }
        if (open.values().stream().anyMatch(Isolate::isAwaitingTable)) {
            context.findings().cutShort(context.name());
        }
    }

    Position firstPosition() {
        return first;
    }

    /** Any isolate may write the next part's first line. Joining parts wrongly does no harm, as each line names its own. */
    Position lastPosition() {
        long uptimeNs = open.values().stream()
                .mapToLong(Isolate::tracedAtNs)
                .filter(time -> time != NONE)
                .min()
                .orElse(NONE);
        return new Position(NONE, uptimeNs, NONE, NONE, false, false);
    }
}
