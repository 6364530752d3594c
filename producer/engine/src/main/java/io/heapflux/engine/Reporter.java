package io.heapflux.engine;

import io.heapflux.engine.space.OldGeneration;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.NativeMemory;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.stats.RuntimeStats;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Numbers and dates one heap's events, folds them and hands them to its listener. Called under the heap's lock. */
final class Reporter {
    private static final long HEARTBEAT_NS = 2_000_000_000L;

    /** Short of a minute, since it is noticed only at the next tick or collection. */
    private static final long SNAPSHOT_NS = 55_000_000_000L;

    static {
        // An Avro class parses its schema when first used, which would otherwise lengthen the first pause.
        Objects.requireNonNull(Allocation.getClassSchema());
        Objects.requireNonNull(NativeMemory.getClassSchema());
        Objects.requireNonNull(Phase.getClassSchema());
    }

    private final HeapSettings settings;
    private final OldGeneration old;
    private final Consumer<Event> listener;
    private final String run = UUID.randomUUID().toString();
    private final RunEvents events;
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvent flat = new FlatEvent();
    private final RuntimeStats stats = new RuntimeStats();
    private long latestNs = Long.MIN_VALUE;
    private long lastSentNs;
    private long lastSnapshotNs;
    private long pausedNs;

    Reporter(HeapSettings settings, OldGeneration old, Consumer<Event> listener) {
        this.settings = settings;
        this.old = old;
        this.listener = Objects.requireNonNull(listener, "listener");
        this.events = new RunEvents(run, settings.service(), Runtimes.ENGINE);
    }

    String run() {
        return run;
    }

    /** Never goes back, even if the clock does. */
    long nowNs() {
        latestNs = Math.max(latestNs, settings.clock().nowNs());
        return latestNs;
    }

    /** The time so far for which all of the heap's threads were reported as held up. */
    long pausedNs() {
        return pausedNs;
    }

    void start(String collector) {
        RunStart start = new RunStart();
        start.setInstance(settings.instance());
        start.setLabels(new TreeMap<>(settings.labels()));
        start.setCollector(collector);
        start.setCoverage(Coverage.complete);
        start.setImported(false);
        start.setUsedBytes(0L);
        start.setMaxHeapBytes(settings.maxHeapBytes());
        lastSnapshotNs = nowNs();
        send(latestNs, Event::setStart, start);
    }

    void allocation(Allocation allocation, long endNs) {
        send(endNs, Event::setAllocation, allocation);
    }

    void collection(GcCollection collection, long endNs) {
        boolean sweptOld = collection.getKind() != GcKind.young;
        pausedNs += Objects.requireNonNullElse(collection.getPauseNs(), 0L);
        send(endNs, Event::setCollection, collection);
        if (sweptOld || endNs - lastSnapshotNs >= SNAPSHOT_NS) {
            snapshot(endNs);
        }
    }

    void pause(Pause pause, long endNs) {
        pausedNs += pause.getDurationNs();
        send(endNs, Event::setPause, pause);
    }

    void stall(Stall stall) {
        send(nowNs(), Event::setStall, stall);
    }

    /** Reports the time for which a shared heap's collection held this heap. The pause belongs to that heap's run. */
    void suspension(GcReason reason, AppState state, long durationNs) {
        pausedNs += durationNs;
        stall(new Stall(StallKind.collection, null, null, reason.cause(), durationNs, state));
    }

    /** Sends the snapshot or heartbeat that is due. */
    void tick() {
        if (nowNs() - lastSnapshotNs >= SNAPSHOT_NS) {
            snapshot(latestNs);
        } else if (latestNs - lastSentNs >= HEARTBEAT_NS) {
            send(latestNs, Event::setHeartbeat, new Heartbeat());
        }
    }

    /** First sends the allocation, which also moves the run's time, so that a replay arrives at the same figures. */
    Map<String, String> runtimeStats(Allocation unreported) {
        allocation(unreported, nowNs());
        return stats.toMap();
    }

    void end(Allocation allocation, String reason) {
        allocation(allocation, nowNs());
        snapshot(latestNs);
        send(latestNs, Event::setEnd, new RunEnd(reason));
    }

    private void snapshot(long endNs) {
        lastSnapshotNs = endNs;
        send(endNs, Event::setAllocator, old.snapshot());
    }

    private <T> void send(long endNs, BiConsumer<Event, T> field, T body) {
        Event event = events.next(endNs);
        field.accept(event, body);
        flattener.flatten(event, flat);
        stats.accept(flat);
        lastSentNs = endNs;
        HostThread.current().callBack(() -> listener.accept(event));
    }
}
