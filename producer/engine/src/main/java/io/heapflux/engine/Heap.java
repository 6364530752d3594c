package io.heapflux.engine;

import io.heapflux.engine.gc.ConcurrentMarking;
import io.heapflux.engine.gc.Globals;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Layout;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.StallKind;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A generational, garbage-collected heap. One life of it is one run of events. A thread works on its objects through
 * a {@link Mutator}; the methods here may be called from any thread.
 */
public final class Heap implements AutoCloseable {
    private final HeapParts parts;
    private final HeapLock lock;
    private final @Nullable SharedHeap shared;
    private final Collector collector;
    private final Triggers triggers;
    private final SlowAllocator allocator;

    Heap(HeapParts parts, @Nullable SharedHeap shared) {
        this.parts = parts;
        this.lock = parts.lock();
        this.shared = shared;
        collector = new Collector(parts);
        triggers = new Triggers(parts, collector);
        allocator = new SlowAllocator(parts, collector, triggers);
    }

    /**
     * Creates an empty heap and sends its first event. For one with shared objects see {@link SharedHeap#newHeap}.
     *
     * @param listener gets each event in order, to keep, on the thread that caused it and under the heap's lock. It
     *     should be quick and must not call a heap or a mutator. What it throws reaches that thread's caller and
     *     leaves the heap intact.
     */
    public static Heap create(HeapSettings settings, Consumer<Event> listener) {
        HeapParts parts = HeapParts.create(settings, null, listener);
        parts.lock().run(() -> parts.reporter().start("Generational"));
        return new Heap(parts, null);
    }

    /** The id that this heap's events carry. No other heap has it. */
    public String run() {
        return parts.reporter().run();
    }

    /** Returns the calling thread's access to the heap. From now on each collection waits for this thread to stop. */
    public Mutator attach() {
        return lock.call(() -> {
            Mutator mutator = new Mutator(this, parts.spaces());
            parts.world().attach(mutator);
            return mutator;
        });
    }

    /** The bytes of all objects that have not been collected. Exact unless another thread is allocating. */
    public long usedBytes() {
        return lock.call(parts::usedBytes);
    }

    /** Returns one of {@link #runtimeStats}, such as {@code art.gc.gc-count}, or null for an unknown name. */
    public @Nullable String runtimeStat(String name) {
        return runtimeStats().get(name);
    }

    /** Returns ART's runtime stats, just as a replay of the events so far does. It sends one to bring them up to date. */
    public Map<String, String> runtimeStats() {
        return lock.call(() -> parts.reporter().runtimeStats(parts.world().advanceAllocation()));
    }

    /** Says that the user cannot see the application. Going to the background compacts a heap that is sparse. */
    public void setBackground(boolean background) {
        lock.run(() -> {
            boolean entering = background && !parts.state().background;
            parts.state().background = background;
            if (entering) {
                triggers.onBackground();
            }
        });
    }

    /** Says that latency matters now. The old generation is then collected only if it is full, or on request. */
    public void setSensitive(boolean sensitive) {
        lock.run(() -> {
            parts.state().sensitive = sensitive;
            triggers.onLessSensitive();
        });
    }

    /** Says that the application is starting up, which makes it sensitive. */
    public void setStartingUp(boolean startingUp) {
        lock.run(() -> {
            parts.state().startingUp = startingUp;
            triggers.onLessSensitive();
        });
    }

    /** Says that the application has nothing to do, so that {@link #tick} may collect ahead of need. */
    public void setIdle(boolean idle) {
        lock.run(() -> parts.state().idle = idle);
    }

    /** Starts a concurrent collection of the old generation, unless one is in progress, and does not wait for it. */
    public void startMarking(GcReason reason) {
        Objects.requireNonNull(reason, "reason");
        lock.run(() -> collector.startCycle(reason));
    }

    /**
     * Sleeps until the background marker has nothing left to do, or the thread is interrupted. It is for a thread with
     * time to spare, and is not a stall. A simulation calls it in place of a sleep that it skips.
     */
    public void awaitMarking() {
        lock.run(() -> {
            ConcurrentMarking marking = collector.marking();
            if (marking != null) {
                lock.release();
                try {
                    marking.await();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                } finally {
                    lock.acquire();
                }
            }
        });
    }

    /**
     * Ends a concurrent collection whose marking is done, uses idle time, and sends a heartbeat if nothing was sent for
     * 2 s. The heap has no timer, so call this a few times a second.
     */
    public void tick() {
        lock.run(() -> {
            triggers.onTick();
            parts.reporter().tick();
        });
    }

    /**
     * Closes the calling thread's mutators, runs all finalizers and sends the last events. Closing again does nothing.
     *
     * @throws IllegalStateException if another thread is attached
     */
    @Override
    public void close() {
        close("closed");
    }

    /** The same, with the reason that the run's last event gives. */
    public void close(String reason) {
        lock.enterInAnyState();
        try {
            if (!lock.isClosed()) {
                end(reason);
            }
        } finally {
            lock.exit();
        }
    }

    /** The handle is made under the lock, because the object may move as soon as that is released. */
    long allocateSlowly(Mutator mutator, int references, int payloadBytes, boolean mayMove) {
        lock.enter();
        try {
            int address = allocator.allocate(mutator.tlh(), Layout.sizeWords(references, payloadBytes), mayMove);
            Layout.writeHeader(
                    parts.spaces().memory().words(address), Address.offset(address), references, payloadBytes);
            return mutator.push(address);
        } finally {
            lock.exit();
        }
    }

    long allocateShared(Mutator mutator, int references, int payloadBytes, boolean mayMove) {
        return requireShared().allocate(parts, mutator, references, payloadBytes, mayMove);
    }

    void collect(GcType type, GcReason reason) {
        Objects.requireNonNull(reason, "reason");
        if (type.isShared()) {
            requireShared().collect(type, reason, parts.state());
        } else {
            lock.run(() -> collector.collect(type, reason));
        }
    }

    void finishMarking(GcReason reason) {
        Objects.requireNonNull(reason, "reason");
        lock.run(() -> collector.awaitCycle(StallKind.collection, reason));
    }

    void bindNative(int address, long bytes, Runnable finalizer) {
        globalsFor(address).bind(address, bytes, finalizer);
        if (Address.isShared(address)) {
            requireShared().onNativeGrowth(parts.state());
        } else {
            lock.run(() -> triggers.onGrowth(0));
        }
    }

    Globals globalsFor(int address) {
        return Address.isShared(address) ? requireShared().globals() : parts.globals();
    }

    Globals requireVisible(Globals globals) {
        if (!globals.equals(parts.globals()) && (shared == null || !globals.equals(shared.globals()))) {
            throw new IllegalArgumentException("The root belongs to another heap");
        }
        return globals;
    }

    void detach(Mutator mutator) {
        lock.enterInAnyState();
        try {
            parts.world().detach(mutator);
        } finally {
            lock.exit();
        }
    }

    private void end(String reason) {
        if (parts.world().hasOtherThreads()) {
            throw new IllegalStateException("Another thread is still attached to the heap");
        }
        lock.markClosed();
        parts.world().detachAll();
        ConcurrentMarking marking = collector.marking();
        if (marking != null) {
            // Once suspended, the marker has stopped reading the memory that is about to go.
            marking.suspend();
            marking.cancel();
            marking.resume();
        }
        parts.globals().clearWeak();
        parts.globals().drainFinalizers(HostThread.current()::callBack);
        parts.spaces().memory().releaseAll();
        if (shared != null) {
            shared.remove(parts);
        }
        parts.reporter().end(parts.world().flushAllocation(), lock.endReason(reason));
    }

    private SharedHeap requireShared() {
        if (shared == null) {
            throw new IllegalStateException("The heap has no shared heap: create it with SharedHeap.newHeap");
        }
        return shared;
    }
}
