package io.heapflux.engine;

import io.heapflux.engine.memory.Address;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

/**
 * One thread's handles. A handle is a stamp and an index, and the entry at that index is the same stamp and an address.
 * Closing a scope changes the stamp, so a handle whose entry has been reused no longer matches it.
 *
 * <p>{@link Mutator} extends this and does not hold one, because that would add a load to every access.
 */
abstract class HandleStack {
    private static final long STAMP_BITS = -1L << Integer.SIZE;
    private static final long STAMP_STEP = 1L << Integer.SIZE;
    private static final int STAMP_SPREAD = 0x9E3779B9;

    /** Stacks begin their stamps far apart, so that a handle of another stack does not match either. */
    private static final AtomicInteger FIRST_STAMPS = new AtomicInteger();

    private long[] entries = new long[64];

    private int size = 1;
    private long stamp = (long) FIRST_STAMPS.addAndGet(STAMP_SPREAD) << Integer.SIZE;

    HandleStack() {
        // The null handle then fails the test of its stamp, and needs none of its own.
        entries[0] = (long) STAMP_SPREAD << Integer.SIZE;
    }

    /** The null address gives the null handle, 0. */
    final long push(int address) {
        return address == Address.NULL ? 0 : pushObject(address);
    }

    /** Makes a handle to an address that is not null. */
    final long pushObject(int address) {
        return put(size, stamp, address);
    }

    /** Closes a scope that is known to be open, and makes a handle to an address that is not null. */
    final long replaceFrom(int scope, int address) {
        long next = stamp + STAMP_STEP;
        stamp = next;
        return put(scope, next, address);
    }

    final int resolveNullable(long handle) {
        return handle == 0 ? Address.NULL : resolve(handle);
    }

    /** Returns an address that is not null. */
    final int resolve(long handle) {
        int index = (int) handle;
        long[] all = entries;
        // The first two tests are the array's own bounds check, so they cost nothing more.
        if (index >= 0 && index < all.length && index < size) {
            long entry = all[index];
            if ((entry ^ handle) >>> Integer.SIZE == 0) {
                return (int) entry;
            }
        }
        throw badHandle(handle);
    }

    /** The number of handles that have been made in an open scope. */
    final int countFrom(int scope) {
        requireOpen(scope);
        return size - scope;
    }

    /** Writes the addresses of an open scope's handles into adjacent slots. */
    final void copyFrom(int scope, int count, int[] words, int firstSlot) {
        long[] source = entries;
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

    final int addressAt(int index) {
        return (int) entries[index];
    }

    final int nextIndex() {
        return size;
    }

    final void truncate(int newSize) {
        requireOpen(newSize);
        size = newSize;
        stamp += STAMP_STEP;
    }

    final void updateHandles(IntUnaryOperator replacement) {
        for (int index = 1; index < size; index++) {
            long entry = entries[index];
            entries[index] = (entry & STAMP_BITS) | replacement.applyAsInt((int) entry);
        }
    }

    private long put(int index, long stamp, int address) {
        long[] all = entries;
        if (index < 0 || index >= all.length) {
            all = grow();
        }
        all[index] = stamp | address;
        size = index + 1;
        return stamp | index;
    }

    private void requireOpen(int scope) {
        if (scope < 1 || scope > size) {
            throw new IllegalArgumentException("The scope is not open");
        }
    }

    private long[] grow() {
        entries = Arrays.copyOf(entries, entries.length * 2);
        return entries;
    }

    private static IllegalArgumentException badHandle(long handle) {
        return new IllegalArgumentException(
                handle == 0
                        ? "The null handle names no object"
                        : "Stale handle: its scope is closed, or it belongs to another mutator");
    }
}
