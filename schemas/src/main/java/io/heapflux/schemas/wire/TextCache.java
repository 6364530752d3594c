package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands out the same String for the same bytes, as events repeat a few names endlessly. A collision evicts. */
final class TextCache {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOT_BITS = 14;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final byte[] @Nullable [] keys = new byte[1 << SLOT_BITS][];
    private final String[] texts = new String[1 << SLOT_BITS];

    /** Returns the UTF-8 text that ends at {@code end}.  */
    String text(byte[] bytes, int end, int length) {
        int start = end - length;
        if (end < Long.BYTES) {
            return new String(bytes, start, length, UTF_8);
        }
        // The last word may overlap the one before it, and in a short text reaches back to bytes that are not its own.
        long lastWord = (long) WORDS.get(bytes, end - Long.BYTES);
        long hash = length == 0 ? 0 : (lastWord >>> (Byte.SIZE * Math.max(0, Long.BYTES - length))) * MIXER;
        for (int i = start; i < end - Long.BYTES; i += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 23) ^ (long) WORDS.get(bytes, i)) * MIXER;
        }
        int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
        byte[] key = keys[slot];
        if (key == null || !Arrays.equals(key, 0, key.length, bytes, start, end)) {
            keys[slot] = Arrays.copyOfRange(bytes, start, end);
            texts[slot] = new String(bytes, start, length, UTF_8);
        }
        return texts[slot];
    }
}
