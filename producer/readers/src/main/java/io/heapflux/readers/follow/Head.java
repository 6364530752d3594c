package io.heapflux.readers.follow;

import io.heapflux.readers.jfr.Recordings;
import io.heapflux.schemas.collector.PartMark;
import io.heapflux.schemas.log.EventLogReader;
import java.util.Arrays;
import org.apache.commons.codec.digest.DigestUtils;

/** The first bytes of a file, by which it is known under any name: renamed, copied or compressed. */
final class Head {
    /** Long enough to reach past any header, which two processes can have in common. */
    static final int MAX_BYTES = 8 * 1024;

    private byte[] bytes;

    Head(byte[] bytes) {
        this.bytes = bytes;
    }

    boolean isEmpty() {
        return bytes.length == 0;
    }

    boolean isRecordingOrEventLog() {
        return Recordings.isRecording(bytes) || EventLogReader.isEventLog(bytes);
    }

    /** Takes in the bytes that were read at this offset, as far as they belong to it. */
    void extend(long offset, byte[] read, int count) {
        int known = bytes.length;
        if (known < MAX_BYTES && offset <= known && offset + count > known) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, offset + count));
            System.arraycopy(read, known - (int) offset, bytes, known, bytes.length - known);
        }
    }

    /** Returns whether the other file is this one, or a copy of it that may be unfinished. */
    boolean covers(Head other) {
        return other.bytes.length <= bytes.length
                && Arrays.equals(bytes, 0, other.bytes.length, other.bytes, 0, other.bytes.length);
    }

    boolean matches(PartMark mark, boolean mayHaveGrown) {
        return (mayHaveGrown ? bytes.length >= mark.getHeadBytes() : bytes.length == mark.getHeadBytes())
                && hash(mark.getHeadBytes()).equals(mark.getHeadHash());
    }

    PartMark mark(long readBytes) {
        return new PartMark(bytes.length, hash(bytes.length), readBytes);
    }

    private String hash(int length) {
        return DigestUtils.sha256Hex(Arrays.copyOf(bytes, length));
    }
}
