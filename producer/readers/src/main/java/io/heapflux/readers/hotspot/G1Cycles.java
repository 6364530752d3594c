package io.heapflux.readers.hotspot;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** G1's marking cycles. They free memory only in their Remark and Cleanup pauses. */
final class G1Cycles implements Cycles {
    private final RunClock clock;
    private final RunOutput output;
    private final Pauses pauses;

    private @Nullable Cycle open;
    private @Nullable String nextCause;
    private boolean awaitsCleanup;

    G1Cycles(RunClock clock, RunOutput output, Pauses pauses) {
        this.clock = clock;
        this.output = output;
        this.pauses = pauses;
    }

    @Override
    public void beforeCollection(Title title, GcCollection collection) {
        if (title.startsG1Cycle()) {
            nextCause = title.cause();
        }
    }

    @Override
    public boolean boundary(Line line, long gcId, Title title, Figures figures) {
        if (title.collector() != Collector.G1) {
            return false;
        }
        Cycle cycle = cycle(gcId);
        if (!figures.hasDuration()) {
            awaitsCleanup = true;
            return true;
        }
        // An undo cycle only takes back the start of a marking that proved needless, so it is no collection.
        if (!title.name().equals("Concurrent Undo Cycle")) {
            GcCollection collection = cycle.end(title.name(), clock.nowNs());
            collection.setDurationNs(figures.durationNs);
            collection.setFreedBytes(0L);
            collection.setFailures(awaitsCleanup ? List.of("Concurrent Mark Abort") : List.of());
            output.add(collection, clock.nowNs(), line.origin());
        }
        open = null;
        awaitsCleanup = false;
        return true;
    }

    @Override
    public void pause(Line line, long gcId, Title title, Figures figures) {
        awaitsCleanup &= !title.name().equals("Pause Cleanup");
        pauses.endCyclePause(line, cycle(gcId).addPause(title.name(), figures.durationNs), figures);
    }

    @Override
    public void phase(Line line, long gcId, Title title, Figures figures) {
        if (open != null && open.gcId == gcId) {
            open.addPhase(title.name(), figures.durationNs);
        }
    }

    private Cycle cycle(long gcId) {
        if (open == null || open.gcId != gcId) {
            if (open != null) {
                output.abandon(open);
            }
            open = new Cycle(gcId, GcKind.concurrent, nextCause);
            nextCause = null;
        }
        return open;
    }
}
