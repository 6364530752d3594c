package io.heapflux.readers.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 into lines, as the process wrote them: without container wrappers, line breaks or trailing spaces. */
public final class Lines {
    /** Longer lines are skipped, as an application's. */
    static final int MAX_LINE_BYTES = 1 << 20;

    /** Beyond this the input is not text, and may never end. */
    private static final long MAX_SKIPPED_BYTES = 64L << 20;

    /** Rotation by truncation leaves a hole of zeros as long as the old file. */
    private static final long MAX_HOLE_BYTES = 1L << 30;

    private static final byte[] HARD_SPACE = {(byte) 0xc2, (byte) 0xa0};

    private final Findings findings;
    private final Line line;
    private final Wrappers wrappers;
    private InputStream in;
    private byte[] buffer = new byte[64 * 1024 + Words.BYTES];
    private int position;
    private int limit;
    private long holeBytes;
    private long skipped;
    private boolean exhausted;
    private boolean growing;
    private boolean mayHaveHardSpaces;

    public Lines(InputStream in, String sourceName, String fileName, Findings findings) {
        this.in = in;
        this.findings = findings;
        this.line = new Line(sourceName, fileName);
        this.wrappers = new Wrappers(findings);
    }

    /** Goes on with further bytes. While the input is growing, a line without its line break is kept for later. */
    public void resume(InputStream more, boolean stillGrowing) {
        in = more;
        growing = stillGrowing;
        exhausted = false;
    }

    /** Returns the next line, which is valid until the next call, or null at the end. */
    public @Nullable Line next() throws IOException {
        while (split()) {
            if (wrappers.unwrap(line)) {
                return trimmed();
            }
        }
        return !growing && wrappers.takeUnfinished(line) ? trimmed() : null;
    }

    private Line trimmed() {
        while (line.end > line.start && line.bytes[line.end - 1] >= 0 && line.bytes[line.end - 1] <= ' ') {
            line.end--;
        }
        return line;
    }

    private boolean split() throws IOException {
        int scanned = 0;
        while (true) {
            int lineBreak = indexOfLineBreak(position + scanned);
            if (lineBreak < 0 && !exhausted) {
                skipHole();
                if (limit - position > MAX_LINE_BYTES) {
                    skipped += limit - position;
                    position = limit;
                }
                if (skipped > MAX_SKIPPED_BYTES || holeBytes > MAX_HOLE_BYTES) {
                    throw new IOException("line " + (line.number + 1) + " is too long for a log: over 64 MiB");
                }
                scanned = Math.max(0, limit - position - 1);
                fill();
                continue;
            }
            skipHole();
            if (lineBreak < 0 && (growing || (position == limit && skipped == 0))) {
                return false;
            }
            take(lineBreak);
            if (skipped > 0 || line.end - line.start > MAX_LINE_BYTES) {
                findings.skipOverlong(line);
                line.end = line.start;
                skipped = 0;
            }
            return true;
        }
    }

    private void take(int lineBreak) {
        line.terminated = lineBreak >= 0;
        line.set(buffer, position, line.terminated ? lineBreak : limit);
        line.number++;
        findings.countLine();
        position = line.terminated ? lineBreak + 1 : limit;
        if (mayHaveHardSpaces) {
            softenSpaces();
        }
        // Files that were joined can have a byte-order mark on any line.
        if (buffer[line.start] == (byte) 0xef
                && line.at(line.start + 1) == (byte) 0xbb
                && line.at(line.start + 2) != 0) {
            line.start += 3;
        }
    }

    /** A carriage return ends a line only where no line feed does. */
    private int indexOfLineBreak(int from) {
        byte[] bytes = buffer;
        int end = limit;
        for (int i = Words.findUnusual(bytes, from, end); i < end; i = Words.findUnusual(bytes, i + 1, end)) {
            byte value = bytes[i];
            boolean alone = value == '\r'
                    && (i + 1 < end ? bytes[i + 1] != '\n' && bytes[i + 1] != '\r' : exhausted && !growing);
            if (value == '\n' || alone) {
                return i;
            }
            mayHaveHardSpaces |= value == HARD_SPACE[1];
        }
        return -1;
    }

    /** A log that was pasted through a web page or a chat has no-break spaces. */
    private void softenSpaces() {
        int to = line.start;
        for (int from = line.start; from < line.end; from++) {
            boolean hard = buffer[from] == HARD_SPACE[0] && line.at(from + 1) == HARD_SPACE[1];
            buffer[to++] = hard ? (byte) ' ' : buffer[from];
            from += hard ? 1 : 0;
        }
        line.end = to;
        mayHaveHardSpaces = false;
    }

    private void skipHole() {
        while (position < limit && buffer[position] == 0) {
            position++;
            holeBytes++;
        }
    }

    private void fill() throws IOException {
        if (position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
        }
        if (limit == buffer.length - Words.BYTES) {
            buffer = Arrays.copyOf(buffer, limit * 2 + Words.BYTES);
        }
        int count = in.read(buffer, limit, buffer.length - Words.BYTES - limit);
        exhausted = count < 0;
        limit += Math.max(0, count);
    }
}
