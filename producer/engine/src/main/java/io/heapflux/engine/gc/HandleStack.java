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
        return address == Address.NULL ? 0 : replaceFrom(size, address);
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

    /** The number of handles that have been made in an open scope. */
    public int countFrom(int scope) {
        requireOpen(scope);
        return size - scope;
    }

    /** Writes the addresses of an open scope's handles into adjacent slots. */
    public void copyFrom(int scope, int[] words, int firstSlot) {
        long[] source = entries;
        int count = size - scope;
        // Setting up a loop costs more than the one or two operands that most objects have.
        if (count > 0) {
            words[firstSlot] = (int) source[scope];
        }
        if (count > 1) {
            words[firstSlot + 1] = (int) source[scope + 1];
        }
        for (int index = 2; index < count; index++) {
            words[firstSlot + index] = (int) source[scope + index];
        }
    }

    public int addressAt(int index) {
        return (int) entries[index];
    }

    /** Closes a scope that is known to be open, and makes a handle to an address that is not null. */
    public long replaceFrom(int index, int address) {
        if (index == entries.length) {
            grow();
        }
        long next = stamp + STAMP_STEP;
        stamp = next;
        entries[index] = next | address;
        size = index + 1;
        return next | index;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        requireOpen(newSize);
        size = newSize;
    }

    private void requireOpen(int scope) {
        if (scope < 1 || scope > size) {
            throw new IllegalArgumentException("The scope is not open");
        }
    }

    private void grow() {
        entries = Arrays.copyOf(entries, entries.length * 2);
    }

    @Override
    public void update(IntUnaryOperator replacement) {
        for (int index = 1; index < size; index++) {
            long entry = entries[index];
            entries[index] = (entry & STAMP_BITS) | replacement.applyAsInt((int) entry);
        }
    }
}
