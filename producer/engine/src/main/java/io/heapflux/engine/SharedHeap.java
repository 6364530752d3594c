package io.heapflux.engine;

import io.heapflux.engine.gc.Globals;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.space.OldGeneration;
import io.heapflux.schemas.events.Event;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Objects that several heaps can refer to, and that refer only to each other. It is a run of its own, and each of its
 * collections suspends all of those heaps. Any thread may call it. See {@link Mutator#allocateShared}.
 */
public final class SharedHeap implements AutoCloseable {
    private static final List<GcType> LAST_RESORTS = List.of(GcType.SHARED, GcType.SHARED_COMPRESS);

    private final HeapSettings settings;
    private final HeapLock lock = new HeapLock();
    private final Globals globals = new Globals();
    private final List<HeapParts> heaps = new CopyOnWriteArrayList<>();
    private final OldGeneration spaces;
    private final Reporter reporter;
    private final SharedCollector collector;

    private SharedHeap(HeapSettings settings, Consumer<Event> listener) {
        this.settings = settings;
        spaces = OldGeneration.create("Shared", Memory.shared(settings.maxHeapBytes()));
        reporter = new Reporter(settings, spaces, listener);
        collector = new SharedCollector(settings, lock, spaces, globals, heaps, reporter);
    }

    /** As {@link Heap#create}. There is no young generation, so all of the maximum size is for objects. */
    public static SharedHeap create(HeapSettings settings, Consumer<Event> listener) {
        SharedHeap shared = new SharedHeap(settings, listener);
        shared.lock.run(() -> shared.reporter.start("Shared"));
        return shared;
    }

    /** Creates a heap that can use this one, as {@link Heap#create} does. */
    public Heap newHeap(HeapSettings heapSettings, Consumer<Event> listener) {
        HeapParts parts = lock.call(() -> HeapParts.create(heapSettings, spaces.memory(), listener));
        boolean started = false;
        try {
            parts.lock().run(() -> parts.reporter().start("Generational"));
            lock.run(() -> heaps.add(parts));
            started = true;
        } finally {
            if (!started) {
                parts.spaces().memory().releaseAll();
            }
        }
        return new Heap(parts, this);
    }

    /** The id that this heap's events carry. */
    public String run() {
        return reporter.run();
    }

    public long usedBytes() {
        return lock.call(spaces::usedBytes);
    }

    /** See {@link Heap#runtimeStat}. */
    public @Nullable String runtimeStat(String name) {
        return runtimeStats().get(name);
    }

    /** See {@link Heap#runtimeStats}. */
    public Map<String, String> runtimeStats() {
        return lock.call(() -> reporter.runtimeStats(collector.flushAllocation()));
    }

    /** Sends a heartbeat if nothing was sent for 2 s. */
    public void tick() {
        lock.run(reporter::tick);
    }

    /**
     * Runs all finalizers and sends the last events. Closing again does nothing.
     *
     * @throws IllegalStateException if one of its heaps is open
     */
    @Override
    public void close() {
        lock.enterInAnyState();
        try {
            if (!heaps.isEmpty()) {
                throw new IllegalStateException("Close the heaps that use the shared heap first");
            }
            if (!lock.isClosed()) {
                lock.markClosed();
                globals.clearWeak();
                globals.drainFinalizers(HostThread.current()::callBack);
                spaces.memory().releaseAll();
                reporter.end(collector.flushAllocation(), lock.endReason("closed"));
            }
        } finally {
            lock.exit();
        }
    }

    Globals globals() {
        return globals;
    }

    void remove(HeapParts heap) {
        heaps.removeIf(other -> other.lock().equals(heap.lock()));
    }

    long allocate(HeapParts heap, HandleStack handles, int references, int payloadBytes, boolean mayMove) {
        lock.enter();
        try {
            int address = findRoom(Layout.sizeWords(references, payloadBytes), mayMove, heap.state());
            Layout.writeHeader(spaces.memory().words(address), Address.offset(address), references, payloadBytes);
            // This thread counts as stopped, so its own heap may be reading its handles.
            heap.lock().acquire();
            try {
                return handles.push(address);
            } finally {
                heap.lock().release();
            }
        } finally {
            lock.exit();
        }
    }

    void collect(GcType type, GcReason reason, ApplicationState state) {
        lock.run(() -> collector.collect(type, reason, state));
    }

    void onNativeGrowth(ApplicationState state) {
        lock.run(() -> collector.collectIfOverLimit(0, state));
    }

    private int findRoom(int words, boolean mayMove, ApplicationState state) {
        collector.collectIfOverLimit(Address.bytes(words), state);
        int address = collector.allocate(words, mayMove);
        for (int step = 0; address == Address.NULL && step < LAST_RESORTS.size(); step++) {
            collector.collect(LAST_RESORTS.get(step), GcReason.ALLOCATION_FAILED, state);
            address = collector.allocate(words, mayMove);
        }
        if (address == Address.NULL) {
            throw new HeapExhaustedException(Address.bytes(words), spaces.usedBytes(), settings.maxHeapBytes());
        }
        return address;
    }
}
