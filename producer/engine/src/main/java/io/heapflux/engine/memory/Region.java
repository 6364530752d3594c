package io.heapflux.engine.memory;

import java.util.Arrays;

/**
 * Committed memory and its side tables. A region is 256 KB, or a multiple of that when it holds one huge object.
 *
 * <p>Marks lie beside the objects and not in their headers, so that marking never writes what a mutator reads.
 */
public final class Region {
    private final int number;
    private final int[] words;

    /** One bit for each 8 bytes at which an object can start. */
    private final long[] marks = new long[Address.REGION_WORDS / 2 / Long.SIZE];

    final SlotBitmap toYoung;
    final SlotBitmap toShared;

    Region(int number, int sizeWords, boolean besideSharedHeap) {
        this.number = number;
        this.words = new int[sizeWords];
        boolean old = Address.isOld(start());
        this.toYoung = new SlotBitmap(words, old);
        this.toShared = new SlotBitmap(words, old && besideSharedHeap);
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

    public void unmark(int at) {
        marks[at >>> 7] &= ~(1L << (at >>> 1));
    }

    /** Takes a dead object's slots out of the remembered sets, before its memory is reused. Returns its bytes. */
    public long forget(int at) {
        toYoung.forget(at);
        toShared.forget(at);
        return Address.bytes(Layout.sizeWords(words, at));
    }
}
