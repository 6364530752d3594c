package io.heapflux.engine.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;

/** Reads and writes an object's payload, little-endian. Each method checks its range before it touches anything. */
public final class Payload {
    private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(int[].class);

    private Payload() {}

    public static int getInt(int[] words, int at, int offset) {
        return words[alignedWord(words, at, offset, Integer.BYTES)];
    }

    public static void setInt(int[] words, int at, int offset, int value) {
        words[alignedWord(words, at, offset, Integer.BYTES)] = value;
    }

    public static long getLong(int[] words, int at, int offset) {
        int word = alignedWord(words, at, offset, Long.BYTES);
        return Integer.toUnsignedLong(words[word]) | ((long) words[word + 1] << Integer.SIZE);
    }

    public static void setLong(int[] words, int at, int offset, long value) {
        int word = alignedWord(words, at, offset, Long.BYTES);
        words[word] = (int) value;
        words[word + 1] = (int) (value >>> Integer.SIZE);
    }

    public static void read(int[] words, int at, int offset, byte[] target) {
        Objects.checkFromIndexSize(offset, target.length, Layout.payloadBytes(words, at));
        int first = Layout.slotsEnd(words, at);
        for (int index = 0; index < target.length; index++) {
            int position = offset + index;
            target[index] = (byte) (words[first + (position >>> 2)] >>> shift(position));
        }
    }

    public static void write(int[] words, int at, int offset, byte[] source) {
        Objects.checkFromIndexSize(offset, source.length, Layout.payloadBytes(words, at));
        int first = Layout.slotsEnd(words, at);
        for (int index = 0; index < source.length; ) {
            int word = first + ((offset + index) >>> 2);
            int mask = 0;
            int value = 0;
            do {
                mask |= 0xFF << shift(offset + index);
                value |= (source[index] & 0xFF) << shift(offset + index);
                index++;
            } while (index < source.length && shift(offset + index) != 0);
            merge(words, word, mask, value);
        }
    }

    /** Part of a word is written atomically, because another thread may be writing the rest of it. */
    private static void merge(int[] words, int word, int mask, int value) {
        if (mask == -1) {
            words[word] = value;
            return;
        }
        int before;
        do {
            before = (int) WORDS.getVolatile(words, word);
        } while (!WORDS.compareAndSet(words, word, before, (before & ~mask) | value));
    }

    private static int shift(int position) {
        return (position & 3) * Byte.SIZE;
    }

    private static int alignedWord(int[] words, int at, int offset, int bytes) {
        Objects.checkFromIndexSize(offset, bytes, Layout.payloadBytes(words, at));
        if ((offset & 3) != 0) {
            throw new IllegalArgumentException("Payload offset " + offset + " is not a multiple of 4");
        }
        return Layout.slotsEnd(words, at) + (offset >>> 2);
    }
}
