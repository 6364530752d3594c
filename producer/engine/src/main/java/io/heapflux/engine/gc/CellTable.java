package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/**
 * Addresses that the embedder holds outside the heap. The table's monitor is taken last and never held while waiting,
 * so any thread may remove a cell without stopping for a collection.
 */
public final class CellTable<C extends CellTable.Cell> implements Roots {
    /** One address, which becomes null if its object is collected. Guarded by the table. */
    public static class Cell {
        int address;
        boolean removed;
    }

    /** In order of creation, because the order of tracing decides where objects land. */
    private final Set<C> cells = new LinkedHashSet<>();

    private final Consumer<C> onCleared;

    CellTable(Consumer<C> onCleared) {
        this.onCleared = onCleared;
    }

    public synchronized C add(C cell, int address) {
        cell.address = address;
        cells.add(cell);
        return cell;
    }

    public synchronized int addressOf(C cell) {
        if (cell.removed) {
            throw new IllegalArgumentException("The root is closed");
        }
        return cell.address;
    }

    public synchronized void remove(C cell) {
        cell.removed = true;
        cells.remove(cell);
    }

    public synchronized int size() {
        return cells.size();
    }

    /** A cell whose replacement is the null address leaves the table. */
    @Override
    public synchronized void update(IntUnaryOperator replacement) {
        for (Iterator<C> each = cells.iterator(); each.hasNext(); ) {
            C cell = each.next();
            cell.address = replacement.applyAsInt(cell.address);
            if (cell.address == Address.NULL) {
                each.remove();
                onCleared.accept(cell);
            }
        }
    }
}
