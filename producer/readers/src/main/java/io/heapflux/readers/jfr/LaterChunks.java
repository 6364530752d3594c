package io.heapflux.readers.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The chunks that the same JVM wrote behind one chunk of a plain file. */
record LaterChunks(Path path, long firstOffset, ChunkHeader first) {
    /** Returns false also if the file is compressed or damaged. The reading reports damage when it gets there. */
    boolean holdEventOf(long typeId) {
        try (FileChannel file = FileChannel.open(path)) {
            ChunkHeader earlier = first;
            for (long offset = firstOffset + first.size(); earlier.finished(); offset += earlier.size()) {
                ByteBuffer bytes = ByteBuffer.allocate(ChunkHeader.BYTES);
                if (file.read(bytes, offset) < ChunkHeader.BYTES) {
                    return false;
                }
                ChunkHeader header = ChunkHeader.parse(bytes.array());
                if (!header.follows(earlier) || header.size() > file.size() - offset) {
                    return false;
                } else if (Framing.holds(file, offset, header.size(), typeId)) {
                    return true;
                }
                earlier = header;
            }
            return false;
        } catch (IOException unreadable) {
            return false;
        }
    }
}
