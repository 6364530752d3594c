package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** What refers to a heap's objects and belongs to no thread: roots, weak roots and native bindings. */
public final class Globals {
    private static final class Binding extends CellTable.Cell {
        final long bytes;
        final Runnable finalizer;

        Binding(long bytes, Runnable finalizer) {
            this.bytes = bytes;
            this.finalizer = finalizer;
        }
    }

    private final CellTable<CellTable.Cell> roots = new CellTable<>(cell -> {});
    private final CellTable<CellTable.Cell> weakRoots = new CellTable<>(cell -> {});
    private final CellTable<Binding> bindings = new CellTable<>(this::unbind);
    private final ArrayDeque<Runnable> dueFinalizers = new ArrayDeque<>();
    private final AtomicLong nativeBytes = new AtomicLong();

    public CellTable<CellTable.Cell> roots() {
        return roots;
    }

    public CellTable<CellTable.Cell> weakRoots() {
        return weakRoots;
    }

    /** The addresses that follow their objects without keeping them alive. */
    public Roots allWeak() {
        return weakRoots.and(bindings);
    }

    public void bind(int address, long bytes, Runnable finalizer) {
        bindings.add(new Binding(bytes, finalizer), address);
        nativeBytes.addAndGet(bytes);
    }

    public long nativeBytes() {
        return nativeBytes.get();
    }

    public int bindingCount() {
        return bindings.size();
    }

    /** Hands over the finalizer of each binding that has been cleared, and returns whether there was any. */
    public boolean drainFinalizers(Consumer<Runnable> runner) {
        boolean any = !dueFinalizers.isEmpty();
        while (!dueFinalizers.isEmpty()) {
            runner.accept(dueFinalizers.remove());
        }
        return any;
    }

    /** Clears everything weak, as at the end of the heap. */
    public void clearWeak() {
        allWeak().update(address -> Address.NULL);
    }

    /** An empty table has no phase, which keeps most events short. */
    void updateWeak(IntUnaryOperator survivor, PhaseTimer timer) {
        if (weakRoots.size() > 0) {
            weakRoots.update(survivor);
            timer.end(GcPhase.UPDATE_WEAK);
        }
        if (bindings.size() > 0) {
            bindings.update(survivor);
            timer.end(GcPhase.CLEAR_NATIVE);
        }
    }

    private void unbind(Binding binding) {
        nativeBytes.addAndGet(-binding.bytes);
        dueFinalizers.add(binding.finalizer);
    }
}
