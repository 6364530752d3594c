package io.heapflux.engine;

import io.heapflux.engine.gc.CellTable;
import io.heapflux.engine.gc.Globals;

/** Finds an object for as long as something else keeps it alive. See {@link Mutator#newWeakRoot}. */
public final class WeakRoot implements AutoCloseable {
    final Globals owner;
    final CellTable.Cell cell;

    WeakRoot(Globals owner, int address) {
        this.owner = owner;
        this.cell = owner.weakRoots().add(new CellTable.Cell(), address);
    }

    /** Any thread may call it, any number of times. One whose object has been collected needs no closing. */
    @Override
    public void close() {
        owner.weakRoots().remove(cell);
    }
}
