package io.heapflux.engine.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** One region's part of a remembered set: a bit for each word. */
final class SlotBitmap {
    private static final VarHandle BITS = MethodHandles.arrayElementVarHandle(long[].class);

    private final int[] words;
    private final long[] bits;

    /** Whether the remembered set lists this bitmap. If not, no bit is set. */
    volatile boolean listed;

    SlotBitmap(int[] words, boolean needed) {
        this.words = words;
        this.bits = new long[needed ? words.length / Long.SIZE : 0];
    }

    boolean contains(int slot) {
        return (bits[slot >>> 6] & (1L << slot)) != 0;
    }

    /** Atomic, because neighbouring objects share a word of bits. */
    void add(int slot) {
        long unused = (long) BITS.getAndBitwiseOr(bits, slot >>> 6, 1L << slot);
    }

    void forget(int at) {
        if (listed) {
            for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
                bits[slot >>> 6] &= ~(1L << slot);
            }
        }
    }

    long size() {
        long size = 0;
        for (long word : bits) {
            size += Long.bitCount(word);
        }
        return size;
    }

    /** Replaces the targets that the slots hold, and drops the slots that then hold none. Returns false if all went. */
    boolean update(IntPredicate isTarget, IntUnaryOperator replacement) {
        boolean anyKept = false;
        for (int index = 0; index < bits.length; index++) {
            for (long left = bits[index]; left != 0; left &= left - 1) {
                int slot = index * Long.SIZE + Long.numberOfTrailingZeros(left);
                if (isTarget.test(words[slot])) {
                    words[slot] = replacement.applyAsInt(words[slot]);
                }
                if (isTarget.test(words[slot])) {
                    anyKept = true;
                } else {
                    bits[index] &= ~(1L << slot);
                }
            }
        }
        return anyKept;
    }
}
