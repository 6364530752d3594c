package io.heapflux.engine.memory;

import java.util.Objects;

/** Reads and writes an object's payload, little-endian. Each method checks its range before it touches anything. */
public final class Payload {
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
        for (int index = 0; index < source.length; index++) {
            int position = offset + index;
            int word = first + (position >>> 2);
            words[word] = (words[word] & ~(0xFF << shift(position))) | ((source[index] & 0xFF) << shift(position));
        }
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
