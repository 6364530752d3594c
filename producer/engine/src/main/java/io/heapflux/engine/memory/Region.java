package io.heapflux.engine.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Committed memory and its side tables. A region is 256 KB, or a multiple of that when it holds one huge object.
 *
 * <p>Marks lie beside the objects and not in their headers, so that marking never writes what a mutator reads.
 */
public final class Region {
    private static final VarHandle BITS = MethodHandles.arrayElementVarHandle(long[].class);

    private final int number;
    private final int[] words;

    /** One bit for each 8 bytes at which an object can start. */
    private final long[] marks = new long[Address.REGION_WORDS / 2 / Long.SIZE];

    /** One bit for each word, set on the slots that may refer to a young object. Empty in a young region. */
    final long[] remembered;

    /** Whether the remembered set lists this region. */
    volatile boolean dirty;

    Region(int number, int sizeWords) {
        this.number = number;
        this.words = new int[sizeWords];
        this.remembered = new long[number >= Address.FIRST_OLD_REGION ? sizeWords / Long.SIZE : 0];
    }

    public int number() {
        return number;
    }

    public int start() {
        return Address.of(number, 0);
    }

    public int[] words() {
        return words;
    }

    /** Returns false if the object was marked already. One thread marks at a time. */
    public boolean mark(int at) {
        long bit = 1L << (at >>> 1);
        long before = marks[at >>> 7];
        marks[at >>> 7] = before | bit;
        return (before & bit) == 0;
    }

    public boolean isMarked(int at) {
        return (marks[at >>> 7] & (1L << (at >>> 1))) != 0;
    }

    void clearMarks() {
        Arrays.fill(marks, 0);
    }

    public boolean isRemembered(int slot) {
        return (remembered[slot >>> 6] & (1L << slot)) != 0;
    }

    /** Atomic, because neighbouring objects share a word of bits. */
    void remember(int slot) {
        long unused = (long) BITS.getAndBitwiseOr(remembered, slot >>> 6, 1L << slot);
    }

    /** Frees a dead object's slots from the remembered set, before its memory is reused. Returns its size in bytes. */
    public long forget(int at) {
        if (dirty) {
            for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
                remembered[slot >>> 6] &= ~(1L << slot);
            }
        }
        return Address.bytes(Layout.sizeWords(words, at));
    }
}
