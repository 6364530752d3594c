package io.heapflux.readers.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Looks at eight bytes at a time. Every array of text has that many to spare at its end, so no loop has a tail. */
final class Words {
    static final int BYTES = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long SIGNS = 0x8080808080808080L;

    private Words() {}

    static byte[] padded(byte[] text) {
        return Arrays.copyOf(text, text.length + BYTES);
    }

    /** The byte at the index is the lowest. */
    static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Returns the mask that keeps the first bytes of a word. */
    static long mask(int count) {
        return count >= BYTES ? -1 : (1L << (count * Byte.SIZE)) - 1;
    }

    /** Returns the first index of a character in {@code [from, to)}, or else one that is at least {@code to}. */
    static int find(byte[] bytes, int from, int to, char wanted) {
        return findBelow(bytes, from, to, wanted * ONES, ONES, 0);
    }

    /** The same for a control character up to the escape, or a byte that is not ASCII. */
    static int findUnusual(byte[] bytes, int from, int to) {
        return findBelow(bytes, from, to, 0, (Colours.ESCAPE + 1) * ONES, SIGNS);
    }

    /** A byte that is below the one subtracted from it borrows, which sets its sign. Only later bytes are disturbed. */
    private static int findBelow(byte[] bytes, int from, int to, long flipped, long bound, long wantedSigns) {
        int index = from;
        while (index < to) {
            long word = at(bytes, index) ^ flipped;
            long found = ((word - bound) & ~word & SIGNS) | (word & wantedSigns);
            if (found != 0) {
                return index + firstMarked(found);
            }
            index += BYTES;
        }
        return index;
    }

    /** Java's quick compiler has no instruction for counting zeros, so this shifts a byte's index to the top. */
    private static int firstMarked(long signs) {
        return (int) ((((signs & -signs) >>> 7) * 0x0001020304050607L) >>> 56);
    }

    /** Returns whether the first bytes of a padded text stand at an index. */
    static boolean match(byte[] bytes, int index, byte[] text, int length) {
        int done = 0;
        while (length - done > BYTES) {
            if (at(bytes, index + done) != at(text, done)) {
                return false;
            }
            done += BYTES;
        }
        return ((at(bytes, index + done) ^ at(text, done)) & mask(length - done)) == 0;
    }
}
