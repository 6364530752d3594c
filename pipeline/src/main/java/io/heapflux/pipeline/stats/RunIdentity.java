package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.RunStart;
import org.jspecify.annotations.Nullable;

/**
 * Who a run is. All but its start event's details are on every event, and so survive the loss of that one.
 *
 * @param history all its events so far were stored ones, sent again
 */
public record RunIdentity(
        String run,
        String service,
        String runtime,
        @Nullable RunStart start,
        boolean history) {
    public RunIdentity(String run, String service, String runtime, @Nullable RunStart start) {
        this(run, service, runtime, start, false);
    }

    public RunIdentity withStart(RunStart known) {
        return new RunIdentity(run, service, runtime, known, history);
    }

    public RunIdentity withHistory(boolean isHistory) {
        return isHistory == history ? this : new RunIdentity(run, service, runtime, start, isHistory);
    }

    /** Returns who a run is that was history and now sends live events, as after a move to another prefix. */
    public RunIdentity live() {
        RunStart liveStart = start == null
                ? null
                : RunStart.newBuilder(start).setReprocessed(false).build();
        return new RunIdentity(run, service, runtime, liveStart, false);
    }

    /** An imported log says itself that it is history, and gives the same alerts live as in replay. */
    public boolean isReprocessed() {
        return (start != null && start.getReprocessed()) || (history && !isImported());
    }

    public boolean isImported() {
        return start != null && start.getImported();
    }

    public long maxHeapBytes() {
        return start == null ? UNKNOWN : unboxed(start.getMaxHeapBytes());
    }

    public boolean isFiltered() {
        return start != null && start.getCoverage() == Coverage.filtered;
    }

    public @Nullable String instance() {
        return start == null ? null : start.getInstance();
    }

    public @Nullable String collector() {
        return start == null ? null : start.getCollector();
    }

    public @Nullable Boolean imported() {
        return start == null ? null : start.getImported();
    }
}
