package io.heapflux.readers.jfr;

import io.heapflux.schemas.wire.EventLimits;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The start of a chunk. A recording is a row of chunks, each of which can be read alone. */
record ChunkHeader(
        int major,
        int minor,
        long size,
        long startNs,
        long durationNs,
        long uptimeNs,
        long ticksPerSecond,
        boolean finished,
        boolean last) {
    static final int BYTES = 68;
    static final int SIZE = 8;
    static final int LAST_CHECKPOINT = 16;
    static final int METADATA = 24;
    static final int TICKS_PER_SECOND = 56;
    static final int STATE = 64;

    private static final int FINAL_CHUNK_FLAG = 2;
    private static final long TOLERANCE_NS = 50_000_000;

    /** Narrow, since another JVM's uptime could fit by chance. */
    private static final long TICKS_TOLERANCE_NS = 1_000_000;

    static ChunkHeader parse(byte[] bytes) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        long startNs = header.getLong(32);
        long durationNs = header.getLong(40);
        long ticksPerSecond = header.getLong(TICKS_PER_SECOND);
        boolean finished = header.get(STATE) == 0 && header.getLong(SIZE) != 0;
        if (!Recordings.isRecording(bytes)
                || header.getLong(SIZE) < (finished ? BYTES : 0)
                || startNs < 0
                || startNs > EventLimits.MAX_TIME_NS
                || durationNs > EventLimits.MAX_TIME_NS - startNs
                || (finished && ticksPerSecond <= 0)) {
            throw new IOException("a chunk's header is damaged");
        }
        return new ChunkHeader(
                header.getShort(4),
                header.getShort(6),
                header.getLong(SIZE),
                startNs,
                Math.max(0, durationNs),
                (long) (header.getLong(48) * 1e9 / ticksPerSecond),
                ticksPerSecond,
                finished,
                finished && (header.get(67) & FINAL_CHUNK_FLAG) != 0);
    }

    ChunkHeader cutShort() {
        return new ChunkHeader(major, minor, size, startNs, durationNs, uptimeNs, ticksPerSecond, false, false);
    }

    long endNs() {
        return startNs + durationNs;
    }

    /** Returns whether the JDK is 13 or older. */
    boolean predatesStreaming() {
        return major < 2 || (major == 2 && minor == 0);
    }

    /** Returns whether this chunk carries on where the other ends. */
    boolean adjoins(ChunkHeader earlier) {
        boolean byDates = Math.abs(startNs - earlier.endNs()) < TOLERANCE_NS;
        boolean byTicks = Math.abs(uptimeNs - earlier.uptimeNs - earlier.durationNs) < TICKS_TOLERANCE_NS;
        return (byDates || byTicks) && uptimeNs > earlier.uptimeNs && !earlier.last;
    }

    /** Returns whether the same JVM wrote this chunk later: their clocks count from the same moment. */
    boolean follows(ChunkHeader earlier) {
        long originDriftNs = (startNs - uptimeNs) - (earlier.startNs - earlier.uptimeNs);
        return adjoins(earlier)
                || (!earlier.last && startNs > earlier.endNs() && Math.abs(originDriftNs) < TOLERANCE_NS);
    }
}
