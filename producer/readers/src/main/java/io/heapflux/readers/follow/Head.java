package io.heapflux.readers.follow;

import io.heapflux.readers.jfr.Recordings;
import io.heapflux.schemas.collector.PartMark;
import io.heapflux.schemas.log.EventLogReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;

/** The first bytes of a file, by which it is known under any name: renamed, copied or compressed. */
final class Head {
    /** Long enough to reach past any header, which two processes can have in common. */
    static final int MAX_BYTES = 8 * 1024;

    /** Shorter lines go with the next, which bounds the size of a mark. */
    private static final int MIN_LINE_BYTES = 32;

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

    PartMark mark(long readBytes, long settledBytes) {
        return new PartMark(bytes.length, hash(bytes.length), readBytes, settledBytes, lineChecksums());
    }

    /** Returns whether this is a copy of the marked file from when that was shorter. */
    boolean isEarlierCopyOf(PartMark mark) {
        List<Integer> own = lineChecksums();
        List<Integer> marked = mark.getLineChecksums();
        return !own.isEmpty()
                && bytes.length < mark.getHeadBytes()
                && own.size() <= marked.size()
                && own.equals(marked.subList(0, own.size()));
    }

    int length() {
        return bytes.length;
    }

    private List<Integer> lineChecksums() {
        List<Integer> checksums = new ArrayList<>();
        CRC32 checksum = new CRC32();
        for (int from = 0, end = 0; end < bytes.length; end++) {
            if (bytes[end] == '\n' && end - from >= MIN_LINE_BYTES) {
                checksum.update(bytes, from, end - from);
                checksums.add((int) checksum.getValue());
                from = end;
            }
        }
        return checksums;
    }

    private String hash(int length) {
        return DigestUtils.sha256Hex(Arrays.copyOf(bytes, length));
    }
}
