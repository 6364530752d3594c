package io.heapflux.engine;

import io.heapflux.engine.gc.CellTable;
import io.heapflux.engine.gc.Globals;

/**
 * Keeps an object alive until it is closed. Unlike a handle it outlives scopes and mutators, so it is how an object
 * passes from one thread to the next, and a shared object from one heap to the next. See {@link Mutator#newRoot}.
 */
public final class Root implements AutoCloseable {
    final Globals owner;
    final CellTable.Cell cell;

    Root(Globals owner, int address) {
        this.owner = owner;
        this.cell = owner.roots().add(new CellTable.Cell(), address);
    }

    /** Any thread may call it, any number of times. */
    @Override
    public void close() {
        owner.roots().remove(cell);
    }
}
