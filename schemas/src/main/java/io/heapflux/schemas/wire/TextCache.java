package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Hands out the same String for the same bytes, as events repeat a few names endlessly. A collision evicts. */
final class TextCache {
    private static final int SLOT_BITS = 14;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final class Entry {
        final byte[] bytes;
        final String text;

        Entry(byte[] bytes) {
            this.bytes = bytes;
            this.text = new String(bytes, UTF_8);
        }
    }

    private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];
    private final byte[] scratch = new byte[EventLimits.MAX_TEXT_BYTES + Long.BYTES];

    String read(Decoder in, int length) throws IOException {
        in.readFixed(scratch, 0, length);
        WORDS.set(scratch, length, 0L);
        long hash = length;
        for (int i = 0; i < length; i += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 23) ^ (long) WORDS.get(scratch, i)) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
        Entry entry = entries[slot];
        if (entry == null || !Arrays.equals(entry.bytes, 0, entry.bytes.length, scratch, 0, length)) {
            entry = new Entry(Arrays.copyOf(scratch, length));
            entries[slot] = entry;
        }
        return entry.text;
    }
}
