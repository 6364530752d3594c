package io.heapflux.engine;

import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.space.ThreadLocalHeap;
import io.heapflux.schemas.events.Event;
import java.util.function.Consumer;

/**
 * A generational, garbage-collected heap. One life of it is one run of events. A thread works on its objects through
 * a {@link Mutator}; the methods here may be called from any thread.
 */
public final class Heap implements AutoCloseable {
    private final World world = new World();
    private final Spaces spaces;
    private final Reporter reporter;
    private final Collector collector;
    private final SlowAllocator allocator;
    private boolean closed;

    private Heap(HeapSettings settings, Consumer<Event> listener) {
        spaces = Spaces.create(settings.minSemispaceBytes(), settings.oldCapacityBytes());
        reporter = new Reporter(settings, listener);
        collector = new Collector(settings, spaces, world, reporter);
        allocator = new SlowAllocator(settings, spaces, collector);
    }

    /**
     * Creates an empty heap and sends its first event.
     *
     * @param listener gets each event in order, to keep, on the thread that caused it and under the heap's lock. It
     *     should be quick and must not allocate in the heap, collect or close it. What it throws reaches that thread's
     *     caller and leaves the heap intact.
     */
    public static Heap create(HeapSettings settings, Consumer<Event> listener) {
        Heap heap = new Heap(settings, listener);
        synchronized (heap.world) {
            heap.reporter.start();
        }
        return heap;
    }

    /** The id that this heap's events carry. No other heap has it. */
    public String run() {
        return reporter.run();
    }

    /** Returns the calling thread's access to the heap. One mutator may be attached at a time. */
    public Mutator attach() {
        synchronized (world) {
            requireUsable();
            Mutator mutator = new Mutator(this, world, spaces);
            world.attach(mutator);
            return mutator;
        }
    }

    /** The bytes of all objects that have not been collected. Exact unless another thread is allocating. */
    public long usedBytes() {
        synchronized (world) {
            requireUsable();
            return spaces.usedBytes() - world.unusedTlhBytes();
        }
    }

    /** Says that the user cannot see the application, so that longer pauses are tolerable. */
    public void setBackground(boolean background) {
        synchronized (world) {
            requireUsable();
            collector.setBackground(background);
        }
    }

    /** Says that latency matters now. The old generation is then collected only if it is full, or on request. */
    public void setSensitive(boolean sensitive) {
        synchronized (world) {
            requireUsable();
            collector.setSensitive(sensitive);
        }
    }

    /** Sends a heartbeat if nothing was sent for 2 s. The heap has no timer, so call this a few times a second. */
    public void tick() {
        synchronized (world) {
            requireUsable();
            reporter.heartbeatIfDue();
        }
    }

    /**
     * Closes the calling thread's mutator and sends the last events. Closing again does nothing.
     *
     * @throws IllegalStateException if another thread is attached
     */
    @Override
    public void close() {
        synchronized (world) {
            if (closed) {
                return;
            }
            requireOutsideListener();
            world.requireNoOtherThread();
            closed = true;
            world.detachAll();
            spaces.memory().releaseAll();
            reporter.end(world.flushAllocation(), collector.isBroken() ? "collection failed" : "closed");
        }
    }

    int allocateSlowly(ThreadLocalHeap tlh, int words) {
        synchronized (world) {
            requireUsable();
            return allocator.allocate(tlh, words);
        }
    }

    void collect(GcType type, GcReason reason) {
        synchronized (world) {
            requireUsable();
            collector.collect(type, reason);
        }
    }

    void detach(Mutator mutator) {
        synchronized (world) {
            requireOutsideListener();
            world.detach(mutator);
        }
    }

    private void requireUsable() {
        if (closed) {
            throw new IllegalStateException("The heap is closed");
        }
        if (collector.isBroken()) {
            throw new IllegalStateException("The heap cannot be used, because a collection failed");
        }
        requireOutsideListener();
    }

    private void requireOutsideListener() {
        if (reporter.isInListener()) {
            throw new IllegalStateException("A listener must not call the heap that it listens to");
        }
    }
}
