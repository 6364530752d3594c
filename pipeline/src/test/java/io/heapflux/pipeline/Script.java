package io.heapflux.pipeline;

import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes one run's events for a test. Times are in ms, and a negative one stands for no time. */
public final class Script {
    public static final long MS = 1_000_000;

    public final List<Event> events = new ArrayList<>();
    private final RunEvents run;

    public Script() {
        this("run", "hotspot");
    }

    public Script(String id, String runtime) {
        run = new RunEvents(id, "shop", runtime);
    }

    public Script start(long atMs) {
        next(atMs)
                .setStart(RunStart.newBuilder()
                        .setInstance("pod-1")
                        .setUsedBytes(0L)
                        .build());
        return this;
    }

    /** Adds a blocking young collection of 1 ms, as changed. */
    public Script gc(long atMs, Consumer<GcCollection> change) {
        GcCollection gc = new GcCollection();
        gc.setKind(GcKind.young);
        gc.setBlocking(true);
        gc.setSpaces(List.of());
        gc.setPhases(List.of());
        gc.setFailures(List.of());
        pausing(MS).andThen(change).accept(gc);
        next(atMs).setCollection(gc);
        return this;
    }

    public Script gc(long atMs) {
        return gc(atMs, gc -> {});
    }

    public static Consumer<GcCollection> kind(GcKind kind) {
        return gc -> gc.setKind(kind);
    }

    public static Consumer<GcCollection> pausing(long ns) {
        return gc -> {
            gc.setDurationNs(ns);
            gc.setPauseNs(ns);
        };
    }

    public static Consumer<GcCollection> concurrent(long ns) {
        return gc -> {
            gc.setKind(GcKind.concurrent);
            gc.setBlocking(false);
            gc.setDurationNs(ns);
            gc.setPauseNs(null);
        };
    }

    public static Consumer<GcCollection> surviving(long copied, long promoted, Long used, Long committed) {
        return gc -> {
            gc.setCopiedBytes(copied);
            gc.setPromotedBytes(promoted);
            gc.setSpaces(List.of(
                    new Space("young", Generation.young, new Usage(used, copied, committed, committed)),
                    new Space("old", Generation.old, new Usage(500L, 500L + promoted, 9000L, 9000L))));
        };
    }

    public static Consumer<GcCollection> heap(long before, long after, long committed) {
        return gc -> {
            gc.setHeap(new Usage(before, after, committed, committed));
            gc.setFreedBytes(before - after);
        };
    }

    public Script pause(long atMs, long ns) {
        next(atMs)
                .setPause(Pause.newBuilder()
                        .setKind(GcKind.concurrent)
                        .setName("Pause Remark")
                        .setDurationNs(ns)
                        .build());
        return this;
    }

    public Script stall(long atMs, StallKind kind, long ns) {
        next(atMs)
                .setStall(Stall.newBuilder()
                        .setKind(kind)
                        .setThread("main")
                        .setDurationNs(ns)
                        .build());
        return this;
    }

    public Script snapshot(long atMs, long largeObjects, long largePages, Bracket... brackets) {
        next(atMs).setAllocator(new AllocatorSnapshot(4096, List.of(brackets), largeObjects, largePages, 2L, null));
        return this;
    }

    /** Takes names and times in ms by turns. */
    public static Consumer<GcCollection> phases(Object... namesAndMillis) {
        List<Phase> phases = new ArrayList<>();
        for (int i = 0; i < namesAndMillis.length; i += 2) {
            phases.add(new Phase(
                    (String) namesAndMillis[i], (long) (((Number) namesAndMillis[i + 1]).doubleValue() * MS)));
        }
        return gc -> gc.setPhases(phases);
    }

    public Script allocation(long atMs, long bytes) {
        return allocation(atMs, bytes, allocation -> {});
    }

    public Script allocation(long atMs, long bytes, Consumer<Allocation> change) {
        Allocation allocation = new Allocation();
        allocation.setAllocatedBytes(bytes);
        change.accept(allocation);
        next(atMs).setAllocation(allocation);
        return this;
    }

    public Script totals(long atMs, Totals totals) {
        next(atMs).setTotals(totals);
        return this;
    }

    public Script heartbeat(long atMs) {
        next(atMs).setHeartbeat(new Heartbeat());
        return this;
    }

    public Script end(long atMs) {
        next(atMs).setEnd(new RunEnd());
        return this;
    }

    /** Numbers events that never arrive. */
    public Script lose(int count) {
        for (int i = 0; i < count; i++) {
            run.next(null);
        }
        return this;
    }

    /** Adds the marker for silence after the event so many back. */
    public Script idle(int back) {
        Event last = events.get(events.size() - 1);
        events.add(
                RunEvents.idleMarker(last.getRun(), last.getService(), last.getRuntime(), last.getSequence() - back));
        return this;
    }

    private Event next(long atMs) {
        Event event = run.next(atMs < 0 ? null : atMs * MS);
        events.add(event);
        return event;
    }

    public Results replay() {
        return replay(events);
    }

    public RunSummary summary() {
        List<RunSummary> summaries = replay().summaries();
        return summaries.get(summaries.size() - 1);
    }

    public static Results replay(List<Event> events) {
        Results all = new Results();
        Replay replay = new Replay(results -> append(all, results));
        events.forEach(replay);
        replay.finish();
        return all;
    }

    public static List<FlatEvent> flattened(List<Event> events) {
        EventFlattener flattener = new EventFlattener();
        FlatEvents flat = new FlatEvents();
        for (Event event : events) {
            flattener.flatten(event, flat.spare());
            flat.keepSpare();
        }
        return flat.kept();
    }

    public static void append(Results all, Results more) {
        all.windows().addAll(more.windows());
        all.summaries().addAll(more.summaries());
        all.alerts().addAll(more.alerts());
        all.shares().addAll(more.shares());
    }
}
