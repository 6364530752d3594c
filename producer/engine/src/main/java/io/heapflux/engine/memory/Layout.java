package io.heapflux.engine.memory;

import java.util.function.IntUnaryOperator;

/**
 * The layout of an object: its reference count, its payload length in bytes, one word per reference, the payload, and
 * padding to 8 bytes. Once an object has been copied, its first word holds the complement of its new address.
 *
 * <p>An object lies within one region's array, and {@code at} is its offset there.
 */
public final class Layout {
    public static final int HEADER_WORDS = 2;

    /** The most references, and the most payload bytes, in one object. It keeps a size in words within an int. */
    public static final int MAX_LENGTH = (1 << 28) - 1;

    private Layout() {}

    public static void requireShape(int references, int payloadBytes) {
        if (((references | payloadBytes) & ~MAX_LENGTH) != 0) {
            throw badShape(references, payloadBytes);
        }
    }

    public static int sizeWords(int references, int payloadBytes) {
        return (HEADER_WORDS + references + ((payloadBytes + 3) >>> 2) + 1) & ~1;
    }

    public static int sizeWords(int[] words, int at) {
        return sizeWords(words[at], words[at + 1]);
    }

    public static void writeHeader(int[] words, int at, int references, int payloadBytes) {
        words[at] = references;
        words[at + 1] = payloadBytes;
    }

    public static int references(int[] words, int at) {
        return words[at];
    }

    public static int payloadBytes(int[] words, int at) {
        return words[at + 1];
    }

    public static int firstSlot(int at) {
        return at + HEADER_WORDS;
    }

    /** Where a slot of the object at this address lies, if it has that slot. */
    public static int slot(int[] words, int address, int index) {
        int at = Address.offset(address);
        if (index < 0 || index >= references(words, at)) {
            throw badSlot(index, references(words, at));
        }
        return firstSlot(at) + index;
    }

    /** The word after the last reference slot, where the payload begins. */
    public static int slotsEnd(int[] words, int at) {
        return at + HEADER_WORDS + words[at];
    }

    /** Replaces what each of an object's reference slots holds. */
    public static void updateSlots(int[] words, int at, IntUnaryOperator replacement) {
        for (int slot = firstSlot(at), end = slotsEnd(words, at); slot < end; slot++) {
            words[slot] = replacement.applyAsInt(words[slot]);
        }
    }

    public static boolean isForwarded(int[] words, int at) {
        return words[at] < 0;
    }

    public static int forwardingAddress(int[] words, int at) {
        return ~words[at];
    }

    public static void forward(int[] words, int at, int address) {
        words[at] = ~address;
    }

    private static IndexOutOfBoundsException badSlot(int index, int references) {
        return new IndexOutOfBoundsException("An object with " + references + " references has no slot " + index);
    }

    private static IllegalArgumentException badShape(int references, int payloadBytes) {
        return new IllegalArgumentException("An object has 0 to " + MAX_LENGTH + " references and as many"
                + " payload bytes, not " + references + " and " + payloadBytes);
    }
}
