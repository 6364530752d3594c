package io.heapflux.engine;

import io.heapflux.engine.gc.Roots;
import io.heapflux.engine.space.AllocationCounters;
import io.heapflux.schemas.events.Allocation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * What a collection stops and starts from: the attached mutators and the global roots. Its monitor is the heap's lock.
 *
 * <p>One mutator is attached at a time and it runs the collections, so holding the lock is all it takes to stop it.
 */
final class World implements Roots {
    private final List<Mutator> mutators = new ArrayList<>();

    /** In order of creation, because the order of tracing decides where objects land. */
    private final Set<Root> roots = new LinkedHashSet<>();

    private AllocationCounters unreported = new AllocationCounters();

    synchronized void attach(Mutator mutator) {
        if (!mutators.isEmpty()) {
            throw new IllegalStateException("A heap takes one mutator at a time: close the attached one first");
        }
        mutators.add(mutator);
    }

    synchronized void detach(Mutator mutator) {
        mutator.tlh().flush(unreported);
        mutator.disown();
        mutators.remove(mutator);
    }

    synchronized void detachAll() {
        List.copyOf(mutators).forEach(this::detach);
    }

    synchronized void requireNoOtherThread() {
        for (Mutator mutator : mutators) {
            if (mutator.isHeldByAnotherLiveThread()) {
                throw new IllegalStateException("Another thread is still attached to the heap");
            }
        }
    }

    /** Retires every thread-local heap, and returns what was allocated since the last call. */
    synchronized Allocation flushAllocation() {
        for (Mutator mutator : mutators) {
            mutator.tlh().flush(unreported);
        }
        Allocation allocation = unreported.toAllocation();
        unreported = new AllocationCounters();
        return allocation;
    }

    synchronized long unusedTlhBytes() {
        return mutators.stream()
                .mapToLong(mutator -> mutator.tlh().unusedBytes())
                .sum();
    }

    synchronized Root newRoot(int address) {
        Root root = new Root(this, address);
        roots.add(root);
        return root;
    }

    synchronized int addressOf(Root root) {
        if (!roots.contains(root)) {
            throw new IllegalArgumentException("The root is closed, or belongs to another heap");
        }
        return root.address;
    }

    synchronized void remove(Root root) {
        roots.remove(root);
    }

    @Override
    public synchronized void update(IntUnaryOperator replacement) {
        for (Mutator mutator : mutators) {
            mutator.handles().update(replacement);
        }
        for (Root root : roots) {
            root.address = replacement.applyAsInt(root.address);
        }
    }
}
