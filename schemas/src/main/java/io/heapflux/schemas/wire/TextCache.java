package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands out the same String for the same bytes, as events repeat a few names endlessly. */
final class TextCache {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int COLLISIONS_PER_EVICTION = 64;

    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    private record Entry(long firstWord, long lastWord, int length, byte[] bytes, String text) {}

    private final @Nullable Entry[] entries;
    private final int slotShift;
    private int collisions;

    TextCache(int slotBits) {
        entries = new Entry[1 << slotBits];
        slotShift = Long.SIZE - slotBits;
    }

    /** Returns the UTF-8 text that ends at {@code end}. */
    String text(byte[] bytes, int end, int length) {
        int start = end - length;
        if (end < Long.BYTES || length == 0) {
            return new String(bytes, start, length, UTF_8);
        }
        // The two words may overlap, and in a short text reach back to bytes that are not its own.
        long lastWord = (long) WORDS.get(bytes, end - Long.BYTES) >>> (Byte.SIZE * Math.max(0, Long.BYTES - length));
        long firstWord = length > Long.BYTES ? (long) WORDS.get(bytes, start) : 0;
        int slot = (int) (((firstWord * MIXER + Long.rotateLeft(lastWord, 32) + length) * MIXER) >>> slotShift);
        Entry known = entries[slot];
        if (known == null
                || known.lastWord != lastWord
                || known.firstWord != firstWord
                || known.length != length
                || !hasSameMiddle(known.bytes, bytes, start)) {
            String text = new String(bytes, start, length, UTF_8);
            // Where texts outnumber the slots, evicting at every miss would fill the old generation with dead entries.
            if (known == null || ++collisions % COLLISIONS_PER_EVICTION == 0) {
                entries[slot] = new Entry(firstWord, lastWord, length, Arrays.copyOfRange(bytes, start, end), text);
            }
            return text;
        }
        return known.text;
    }

    private static boolean hasSameMiddle(byte[] known, byte[] bytes, int start) {
        for (int at = Long.BYTES; at < known.length - Long.BYTES; at += Long.BYTES) {
            if ((long) WORDS.get(known, at) != (long) WORDS.get(bytes, start + at)) {
                return false;
            }
        }
        return true;
    }
}
