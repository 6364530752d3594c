package io.heapflux.readers.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Walks the sizes and types of a chunk's events. The JDK's parser trusts them: it loops on a wrong link, waits for ever
 * on an unfinished chunk, and takes damage for the end of the file.
 */
final class Framing {
    private static final long METADATA = 0;
    private static final long CHECKPOINT = 1;
    private static final int FLUSH_FLAG = 1;
    /** The JVM's own events have the lowest type ids. */
    private static final int COUNTED_TYPES = 1024;

    private static final int LONGEST_PREFIX = 64;

    private final FileChannel file;
    private final long length;
    private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024).limit(0);
    private final long[] counts = new long[COUNTED_TYPES];
    private long bufferStart;
    private long flushedSize;
    private long flushCheckpoint;
    private long flushedMetadata;

    private Framing(FileChannel file, long length) {
        this.file = file;
        this.length = length;
    }

    /** Checks a whole chunk. */
    static Framing check(FileChannel chunk) throws IOException {
        Framing framing = new Framing(chunk, chunk.size());
        if (!framing.walk() || !framing.linksEnd()) {
            throw new IOException("a chunk's events are damaged");
        }
        return framing;
    }

    /** Makes a whole chunk of what the JVM had flushed before the cut, and returns whether there was any. */
    static boolean mend(FileChannel chunk) throws IOException {
        Framing framing = new Framing(chunk, chunk.size());
        framing.walk();
        if (framing.flushedMetadata == 0) {
            return false;
        }
        ByteBuffer positions = ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(framing.flushedSize)
                .putLong(framing.flushCheckpoint)
                .putLong(framing.flushedMetadata);
        chunk.truncate(framing.flushedSize).write(positions.flip(), ChunkHeader.SIZE);
        chunk.write(ByteBuffer.allocate(1), ChunkHeader.STATE);
        return true;
    }

    /** Returns whether one chunk among several has an event of this type. */
    static boolean holds(FileChannel file, long offset, long size, long typeId) throws IOException {
        Framing framing = new Framing(file, offset + size);
        for (long position = offset + ChunkHeader.BYTES; position < framing.length; ) {
            framing.seek(position);
            long eventSize = framing.number();
            if (eventSize < 2 || eventSize > framing.length - position) {
                return false;
            } else if (framing.number() == typeId) {
                return true;
            }
            position += eventSize;
        }
        return false;
    }

    long count(long typeId) {
        return typeId >= 0 && typeId < COUNTED_TYPES ? counts[(int) typeId] : 0;
    }

    private boolean walk() throws IOException {
        long metadata = 0;
        for (long position = ChunkHeader.BYTES; position < length; ) {
            seek(position);
            long size = number();
            long type = number();
            if (size < 2 || size > length - position || type < 0) {
                return false;
            }
            if (type == METADATA) {
                metadata = position;
            } else if (type == CHECKPOINT) {
                link();
                if ((next() & FLUSH_FLAG) != 0) {
                    flushedSize = position + size;
                    flushCheckpoint = position;
                    flushedMetadata = metadata;
                }
            } else if (type < COUNTED_TYPES) {
                counts[(int) type]++;
            }
            position += size;
        }
        return true;
    }

    /** Each checkpoint links to the one before it. */
    private boolean linksEnd() throws IOException {
        seek(ChunkHeader.LAST_CHECKPOINT);
        long position = buffer.getLong();
        long metadata = buffer.getLong();
        long link = -1;
        while (link < 0 && position >= ChunkHeader.BYTES && position < length) {
            seek(position);
            number();
            link = number() == CHECKPOINT ? link() : 1;
            position += link;
        }
        return link == 0 && metadata >= ChunkHeader.BYTES && metadata < length;
    }

    /** Passes over a checkpoint's time and duration. */
    private long link() {
        number();
        number();
        return number();
    }

    private void seek(long position) throws IOException {
        long bufferEnd = bufferStart + buffer.limit();
        if (position < bufferStart || Math.min(position + LONGEST_PREFIX, length) > bufferEnd) {
            bufferStart = position;
            file.read(buffer.clear(), position);
            buffer.flip();
        }
        buffer.position((int) (position - bufferStart));
    }

    /** Reads seven bits a byte, and all eight of a ninth. */
    private long number() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            int part = next();
            value |= (part & 0x7fL) << shift;
            if (part < 0x80) {
                return value;
            }
        }
        return value | (long) next() << 56;
    }

    private int next() {
        return buffer.hasRemaining() ? buffer.get() & 0xff : 0;
    }
}
