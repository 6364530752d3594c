package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A zero byte and a big-endian id of a schema registry, which precede a value in Confluent framing. */
public final class ConfluentHeader {
    static final int BYTES = 5;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private ConfluentHeader() {}

    static byte[] of(int id) {
        byte[] header = new byte[BYTES];
        INTS.set(header, 1, id);
        return header;
    }

    public static boolean begins(byte @Nullable [] value) {
        return value != null && begins(value, 0, value.length);
    }

    static boolean begins(byte[] bytes, int start, int end) {
        return end - start >= BYTES && bytes[start] == 0;
    }

    public static int idIn(byte[] value) {
        return idAt(value, 0);
    }

    static int idAt(byte[] bytes, int start) {
        return (int) INTS.get(bytes, start + 1);
    }

    /**
     * Returns whether a registry might make sense of a record. Every value holds its own key, whatever its schema, and
     * that tells one from other bytes that happen to begin with a zero.
     */
    public static boolean mayFrameRecord(byte @Nullable [] key, byte @Nullable [] value) {
        return key != null
                && key.length > 0
                && key.length <= EventLimits.MAX_TEXT_BYTES
                && value != null
                && begins(value)
                && new String(value, ISO_8859_1).indexOf(new String(key, ISO_8859_1), BYTES) >= 0;
    }
}
