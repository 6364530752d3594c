package io.heapflux.pipeline.stages;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.RetiredRun;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs of one ordered input, which is a partition or a replay. One thread uses it at a time. */
public final class RunTable implements CheckpointedTable {
    /** A run older than this many is forgotten, and would be counted anew if its events came again. */
    static final int MAX_RETIRED = 20_000;

    private static final String KEY_PREFIX = "run/";

    private final StageSettings settings;
    private final Map<String, RunState> runs = new LinkedHashMap<>();
    /** Oldest first. */
    private final Map<String, RetiredRun> retired = new LinkedHashMap<>();

    private final Set<String> changed = new LinkedHashSet<>();
    private long nextOrder;
    private long nextRunOrder;
    private long usedBytes;
    private long limitBytes = Long.MAX_VALUE;
    private @Nullable EventFlattener flattener;

    public RunTable(StageSettings settings) {
        this.settings = settings;
    }

    /** Returns how many runs have their whole state here. */
    public int size() {
        return runs.size();
    }

    @Nullable
    RunState find(String run) {
        return runs.get(run);
    }

    @Nullable
    RetiredRun findRetired(String run) {
        return retired.get(run);
    }

    RunState create(FlatEvent first) {
        RunState run = new RunState(settings, first, retired.get(first.run), nextRunOrder++);
        retired.remove(first.run);
        usedBytes += run.footprint.bytes();
        // Later events bring the very same String, which spares comparing it.
        runs.put(first.run, run);
        return run;
    }

    /** Keeps only what tells the run's events from new ones. */
    void retire(RunState run) {
        String id = run.identity.run();
        forget(run);
        retired.put(
                id,
                new RetiredRun(
                        id, run.sequence.last() + 1, run.ended, nextOrder++, run.ended ? null : run.identity.start()));
        if (retired.size() > MAX_RETIRED) {
            String oldest = retired.keySet().iterator().next();
            retired.remove(oldest);
            changed.add(oldest);
        }
    }

    void forget(RunState run) {
        runs.remove(run.identity.run());
        usedBytes -= run.footprint.bytes();
    }

    /** From the next event on, runs are shed to keep the estimate of their memory under this. */
    public void limitTo(long bytes) {
        limitBytes = bytes;
    }

    void weigh(RunState run, FlatEvent event) {
        usedBytes += run.footprint.add(event);
    }

    boolean isOverLimit() {
        return usedBytes > limitBytes;
    }

    List<RunState> chooseToShed() {
        return Shedding.choose(runs.values(), usedBytes, limitBytes);
    }

    /** Made on first use, since its caches are large. */
    EventFlattener flattener() {
        if (flattener == null) {
            flattener = new EventFlattener();
        }
        return flattener;
    }

    void markChanged(RunState run) {
        if (!run.changedSinceCheckpoint) {
            run.changedSinceCheckpoint = true;
            changed.add(run.identity.run());
        }
    }

    /** Returns a marker for each run whose latest summary lacks some of its events. */
    public List<Event> idleMarkers() {
        return runs.values().stream()
                .filter(run -> !run.sequence.isReported())
                .map(run -> run.marker(false, null))
                .toList();
    }

    /** Returns the markers that are due: for the runs without an event since the last sweep, and those silent too long. */
    public List<Event> sweepSilent(long nowMs, long intervalMs, long evictAfterMs) {
        List<Event> markers = new ArrayList<>();
        for (RunState run : runs.values()) {
            if (run.movedSinceSweep) {
                run.movedSinceSweep = false;
                continue;
            }
            if (run.silentSinceMs == UNKNOWN) {
                run.silentSinceMs = nowMs;
                markChanged(run);
            }
            boolean evict = nowMs - run.silentSinceMs >= evictAfterMs;
            run.watchedSilentMs += intervalMs;
            if (evict || !run.sequence.isReported() || run.diagnoses.awaitsSilence(run.identity, run.watchedSilentMs)) {
                markers.add(run.marker(evict, run.watchedSilentMs));
            }
        }
        return markers;
    }

    @Override
    public int changedKeys() {
        return changed.size();
    }

    @Override
    public void checkpointChanged(BiConsumer<String, @Nullable Checkpoint> sink) {
        for (String id : changed) {
            RunState run = runs.get(id);
            Checkpoint value = new Checkpoint();
            value.setRetired(retired.get(id));
            if (run != null) {
                run.changedSinceCheckpoint = false;
                value.setRun(run.toCheckpoint());
            }
            sink.accept(KEY_PREFIX + id, run == null && value.getRetired() == null ? null : value);
        }
        changed.clear();
    }

    @Override
    public void restore(Stream<Checkpoint> values) {
        List<RetiredRun> unordered = new ArrayList<>();
        values.forEach(value -> {
            if (value.getRun() != null) {
                RunState run = new RunState(
                        settings, value.getRun(), event -> flattener().flattenAdmitted(event));
                runs.put(run.identity.run(), run);
                usedBytes += run.footprint.bytes();
                nextRunOrder = Math.max(nextRunOrder, run.footprint.order + 1);
            } else if (value.getRetired() != null) {
                unordered.add(value.getRetired());
            }
        });
        unordered.sort(Comparator.comparingLong(RetiredRun::getOrder));
        for (RetiredRun run : unordered) {
            retired.put(run.getRun(), run);
            nextOrder = run.getOrder() + 1;
        }
    }
}
