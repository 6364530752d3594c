package io.heapflux.engine;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/** Numbers and dates one heap's events, and hands them to its listener. Called under the heap's lock. */
final class Reporter {
    private static final long HEARTBEAT_NS = 2_000_000_000L;

    private final HeapSettings settings;
    private final Consumer<Event> listener;
    private final String run = UUID.randomUUID().toString();
    private final RunEvents events;
    private long latestNs = Long.MIN_VALUE;
    private long lastSentNs;
    private boolean inListener;

    Reporter(HeapSettings settings, Consumer<Event> listener) {
        this.settings = settings;
        this.listener = listener;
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

    boolean isInListener() {
        return inListener;
    }

    void start() {
        RunStart start = new RunStart();
        start.setInstance(settings.instance());
        start.setLabels(new TreeMap<>(settings.labels()));
        start.setCollector("Generational");
        start.setCoverage(Coverage.complete);
        start.setImported(false);
        start.setUsedBytes(0L);
        start.setMaxHeapBytes(settings.maxHeapBytes());
        Event event = events.next(nowNs());
        event.setStart(start);
        send(event);
    }

    /** Both events are numbered before either is sent, so what a failing listener misses shows as lost. */
    void collection(Allocation allocation, long startNs, GcCollection collection, long endNs) {
        Event before = events.next(startNs);
        before.setAllocation(allocation);
        Event event = events.next(endNs);
        event.setCollection(collection);
        send(before);
        send(event);
    }

    void heartbeatIfDue() {
        if (nowNs() - lastSentNs >= HEARTBEAT_NS) {
            Event event = events.next(latestNs);
            event.setHeartbeat(new Heartbeat());
            send(event);
        }
    }

    void end(Allocation allocation, String reason) {
        Event before = events.next(nowNs());
        before.setAllocation(allocation);
        Event event = events.next(latestNs);
        event.setEnd(new RunEnd(reason));
        send(before);
        send(event);
    }

    private void send(Event event) {
        lastSentNs = latestNs;
        inListener = true;
        try {
            listener.accept(event);
        } finally {
            inListener = false;
        }
    }
}
