package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.RunStart;
import org.jspecify.annotations.Nullable;

/** Who a run is. All but its start event's details are on every event, and so survive the loss of that one. */
public record RunIdentity(
        String run,
        String service,
        String runtime,
        @Nullable RunStart start) {
    public RunIdentity withStart(RunStart known) {
        return new RunIdentity(run, service, runtime, known);
    }

    public boolean isReprocessed() {
        return start != null && start.getReprocessed();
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
