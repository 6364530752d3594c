package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryEncoder;
import org.jspecify.annotations.Nullable;

/**
 * Avro's binary encoder, straight into one array that grows. It remembers the bytes of recent texts, as records repeat a
 * few names endlessly. Avro's own converts each anew, and copies everything through a buffer and a stream.
 */
final class ArrayEncoder extends BinaryEncoder {
    private static final int MAX_NUMBER_BYTES = 10;
    private static final int REMEMBERED_TEXTS = 256;

    private final @Nullable String[] texts = new String[REMEMBERED_TEXTS];
    private final byte[][] textBytes = new byte[REMEMBERED_TEXTS][];

    byte[] bytes = new byte[1024];
    int size;

    /** Takes the place of what was written before. */
    void write(byte[] header, HeapfluxRecord record) {
        size = 0;
        writeFixed(header, 0, header.length);
        try {
            record.customEncode(this);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    private byte[] withRoomFor(int more) {
        return bytes.length - size < more ? grown(more) : bytes;
    }

    private byte[] grown(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, more)));
        return bytes;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Comparing the characters would take as long as converting them.
    public void writeString(String text) {
        int length = text.length();
        int slot = length == 0
                ? 0
                : ((length * 31 + text.charAt(0)) * 31 + text.charAt(length - 1)) & (REMEMBERED_TEXTS - 1);
        if (texts[slot] != text) {
            texts[slot] = text;
            textBytes[slot] = text.getBytes(UTF_8);
        }
        byte[] encoded = textBytes[slot];
        writeLong(encoded.length);
        writeFixed(encoded, 0, encoded.length);
    }

    @Override
    public void writeBoolean(boolean value) {
        withRoomFor(1)[size++] = (byte) (value ? 1 : 0);
    }

    /** No union here has the 64 branches that would need a second byte. */
    @Override
    public void writeIndex(int branch) {
        withRoomFor(1)[size++] = (byte) (2 * branch);
    }

    @Override
    public void writeInt(int value) {
        writeLong(value);
    }

    @Override
    public void writeLong(long value) {
        byte[] out = withRoomFor(MAX_NUMBER_BYTES);
        int at = size;
        long zigzag = (value << 1) ^ (value >> (Long.SIZE - 1));
        for (; (zigzag & ~0x7FL) != 0; zigzag >>>= 7) {
            out[at++] = (byte) (zigzag | 0x80);
        }
        out[at] = (byte) zigzag;
        size = at + 1;
    }

    @Override
    public void writeFloat(float value) {
        size += BinaryData.encodeFloat(value, withRoomFor(Float.BYTES), size);
    }

    @Override
    public void writeDouble(double value) {
        size += BinaryData.encodeDouble(value, withRoomFor(Double.BYTES), size);
    }

    @Override
    public void writeFixed(byte[] source, int start, int length) {
        System.arraycopy(source, start, withRoomFor(length), size, length);
        size += length;
    }

    @Override
    protected void writeZero() {
        withRoomFor(1)[size++] = 0;
    }

    @Override
    public int bytesBuffered() {
        return 0;
    }

    @Override
    public void flush() {}
}
