package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

/**
 * One thread's handles. A handle is a stamp and an index, and the entry at that index is the same stamp and an address.
 * Each new handle has a new stamp, so one whose entry has been reused no longer matches it.
 */
public final class HandleStack implements Roots {
    private static final long STAMP_BITS = -1L << Integer.SIZE;
    private static final long STAMP_STEP = 1L << Integer.SIZE;

    /** Stacks begin their stamps far apart, so that a handle of another stack does not match either. */
    private static final AtomicInteger FIRST_STAMPS = new AtomicInteger();

    /** Entry 0 stays 0, which resolves the null handle to the null address without a branch. */
    private long[] entries = new long[64];

    private int size = 1;
    private long stamp = (long) FIRST_STAMPS.addAndGet(0x9E3779B9) << Integer.SIZE;

    /** The null address gives the null handle, 0. */
    public long push(int address) {
        if (address == Address.NULL) {
            return 0;
        }
        int index = size;
        if (index == entries.length) {
            entries = Arrays.copyOf(entries, index * 2);
        }
        long next = stamp + STAMP_STEP;
        stamp = next;
        entries[index] = next | address;
        size = index + 1;
        return next | index;
    }

    public int resolve(long handle) {
        int index = (int) handle;
        if (index >= 0 && index < size) {
            long entry = entries[index];
            if (((entry ^ handle) & STAMP_BITS) == 0) {
                return (int) entry;
            }
        }
        throw new IllegalArgumentException("Stale handle: its scope is closed, or it belongs to another mutator");
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        if (newSize < 1 || newSize > size) {
            throw new IllegalArgumentException("Scope " + newSize + " is not open");
        }
        size = newSize;
    }

    @Override
    public void update(IntUnaryOperator replacement) {
        for (int index = 1; index < size; index++) {
            long entry = entries[index];
            entries[index] = (entry & STAMP_BITS) | replacement.applyAsInt((int) entry);
        }
    }
}
