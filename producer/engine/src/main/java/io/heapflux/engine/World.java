package io.heapflux.engine;

import io.heapflux.engine.gc.ConcurrentMarking;
import io.heapflux.engine.gc.Roots;
import io.heapflux.engine.space.ThreadLocalHeap;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.stats.AllocationCounters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A heap's attached mutators, which a collection stops and starts from. Called under the heap's lock. */
final class World implements Roots {
    private final List<Mutator> mutators = new ArrayList<>();
    private final List<HostThread> stopped = new ArrayList<>();
    private AllocationCounters unreported = ThreadLocalHeap.newCounters();

    /** The bytes that detached mutators allocated since the last flush. */
    private long detachedBytes;

    /** The bytes that were reported ahead of their counters. */
    private long advancedBytes;

    private @Nullable ConcurrentMarking marking;

    void attach(Mutator mutator) {
        mutators.add(mutator);
        mutator.barrier().serve(marking);
        mutator.host().adopt(mutator);
    }

    void detach(Mutator mutator) {
        if (mutators.remove(mutator)) {
            detachedBytes += mutator.tlh().allocatedBytes();
            mutator.tlh().flush(unreported);
            mutator.barrier().serve(null);
            mutator.markClosed();
        }
    }

    void detachAll() {
        List.copyOf(mutators).forEach(this::detach);
    }

    boolean hasOtherThreads() {
        return mutators.stream().anyMatch(mutator -> mutator.host().isAnotherLiveThread());
    }

    void requestStop() {
        for (Mutator mutator : mutators) {
            stopped.add(mutator.host());
            mutator.host().requestStop();
        }
    }

    void awaitStopped() {
        stopped.forEach(HostThread::awaitSafe);
    }

    void resume() {
        stopped.forEach(HostThread::withdrawStop);
        stopped.clear();
    }

    /** Points every write barrier at a marking, or at none. The world must be stopped. */
    void serve(@Nullable ConcurrentMarking next) {
        marking = next;
        mutators.forEach(mutator -> mutator.barrier().serve(next));
    }

    /** Retires every thread-local heap, and returns what has not been reported. The world must be stopped. */
    Allocation flushAllocation() {
        for (Mutator mutator : mutators) {
            mutator.tlh().flush(unreported);
        }
        unreported.addAllocatedBytes(-advancedBytes);
        Allocation allocation = unreported.toRecord();
        unreported = ThreadLocalHeap.newCounters();
        detachedBytes = 0;
        advancedBytes = 0;
        return allocation;
    }

    /** Returns the bytes that have not been reported, and stops no thread. Their counters follow at the next flush. */
    Allocation advanceAllocation() {
        long allocatedBytes = detachedBytes
                + mutators.stream()
                        .mapToLong(mutator -> mutator.tlh().allocatedBytes())
                        .sum();
        long newBytes = Math.max(0, allocatedBytes - advancedBytes);
        advancedBytes += newBytes;
        AllocationCounters counters = ThreadLocalHeap.newCounters();
        counters.addAllocatedBytes(newBytes);
        return counters.toRecord();
    }

    long unusedTlhBytes() {
        return mutators.stream()
                .mapToLong(mutator -> mutator.tlh().unusedBytes())
                .sum();
    }

    @Override
    public void update(IntUnaryOperator replacement) {
        for (Mutator mutator : mutators) {
            mutator.updateHandles(replacement);
        }
    }
}
