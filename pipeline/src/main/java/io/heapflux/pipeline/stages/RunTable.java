package io.heapflux.pipeline.stages;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.state.RunCheckpoint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runs of one ordered input, which is a partition or a replay. One thread uses it at a time. */
public final class RunTable {
    private final Map<String, RunState> runs = new LinkedHashMap<>();
    private final List<RunState> changed = new ArrayList<>();

    @Nullable
    RunState find(String run) {
        return runs.get(run);
    }

    RunState create(Event first) {
        RunState run = new RunState(first);
        runs.put(first.getRun(), run);
        return run;
    }

    void markChanged(RunState run) {
        if (!run.changedSinceCheckpoint) {
            run.changedSinceCheckpoint = true;
            changed.add(run);
        }
    }

    /** Returns a marker for each run whose latest summary lacks some of its events. */
    public List<Event> idleMarkers() {
        return runs.values().stream()
                .filter(run -> !run.sequence.isReported())
                .map(RunState::idleMarker)
                .toList();
    }

    /** Returns the markers of only those runs that have had no event since the last sweep. */
    public List<Event> sweepSilent() {
        List<Event> markers = new ArrayList<>();
        for (RunState run : runs.values()) {
            if (!run.movedSinceSweep && !run.sequence.isReported()) {
                markers.add(run.idleMarker());
            }
            run.movedSinceSweep = false;
        }
        return markers;
    }

    /** Hands over the state of each run that changed since the last call. */
    public void checkpointChanged(Consumer<RunCheckpoint> sink) {
        for (RunState run : changed) {
            run.changedSinceCheckpoint = false;
            sink.accept(run.toCheckpoint());
        }
        changed.clear();
    }

    public void restore(RunCheckpoint state) {
        runs.put(state.getRun(), new RunState(state));
    }
}
