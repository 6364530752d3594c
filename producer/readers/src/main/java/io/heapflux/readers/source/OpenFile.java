package io.heapflux.readers.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that may be growing, held open so that it can be read on after it was renamed or deleted. Its content begins
 * after the hole of zeros that truncation leaves under a writer who does not append.
 */
public final class OpenFile extends Source implements Closeable {
    /** What {@link #readOn} returns once the bytes that it has given are no longer in the file. */
    public static final int TRUNCATED = -1;

    private static final int CHECKED_BYTES = 256;
    private static final int HOLE_STEP_BYTES = 64 * 1024;

    private final FileChannel channel;
    private final long start;
    private final @Nullable Content compressed;
    /** The bytes last seen and where they stood. If they are gone, the file was truncated. */
    private byte[] seen;

    private long seenAt;
    private long readBytes;

    public OpenFile(Path path) throws IOException {
        super(path.toString(), String.valueOf(path.getFileName()), false);
        channel = FileChannel.open(path);
        try {
            start = endOfHole();
            seen = peek(CHECKED_BYTES);
            seenAt = start;
            compressed = Content.marksGzip(seen) ? Content.of(this, bytes -> {}) : null;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Returns the first bytes of its content, uncompressed. */
    public byte[] head(int limit) throws IOException {
        try (Content content = Content.of(this, bytes -> {})) {
            return content.bytes().readNBytes(limit);
        }
    }

    /** Reads up to {@code limit} further bytes into the buffer. Returns how many, 0 at the present end. */
    public int readOn(byte[] buffer, int limit) throws IOException {
        int count;
        if (compressed != null) {
            count = compressed.bytes().readNBytes(buffer, 0, limit);
        } else {
            count = readAt(start + readBytes, buffer, limit);
            if (isTruncated()) {
                return TRUNCATED;
            }
            if (count > 0) {
                seen = Arrays.copyOfRange(buffer, Math.max(0, count - CHECKED_BYTES), count);
                seenAt = start + readBytes + count - seen.length;
            }
        }
        readBytes += count;
        return count;
    }

    /** A file that was truncated can have grown as long again, so its size proves nothing. */
    public boolean isTruncated() throws IOException {
        byte[] there = new byte[seen.length];
        return readAt(seenAt, there, there.length) < there.length || !Arrays.equals(seen, there);
    }

    public long readBytes() {
        return readBytes;
    }

    public boolean isCompressed() {
        return compressed != null;
    }

    @Override
    public long diskBytes() {
        try {
            return channel.size();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (compressed != null) {
                compressed.close();
            }
        }
    }

    /** Unlike other sources it can be opened again and again, each time at its beginning. */
    @Override
    InputStream open(LongConsumer onDiskBytes) {
        InputStream fromStart = new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = channel.read(ByteBuffer.wrap(buffer, offset, length), position);
                position += Math.max(0, count);
                return count;
            }
        };
        return new MeteredStream(fromStart, onDiskBytes);
    }

    private int readAt(long position, byte[] buffer, int length) throws IOException {
        return Math.max(0, channel.read(ByteBuffer.wrap(buffer, 0, length), position));
    }

    private long endOfHole() throws IOException {
        byte[] step = new byte[HOLE_STEP_BYTES];
        byte[] zeros = new byte[HOLE_STEP_BYTES];
        for (long position = 0; ; position += step.length) {
            int count = readAt(position, step, step.length);
            int first = Arrays.mismatch(step, 0, count, zeros, 0, step.length);
            if (first >= 0) {
                return position + first;
            }
        }
    }
}
