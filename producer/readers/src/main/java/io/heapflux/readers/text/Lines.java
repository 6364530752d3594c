package io.heapflux.readers.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 into lines, as the process wrote them: without wrappers, colours, line breaks or trailing spaces. */
public final class Lines {
    /** Longer lines are skipped, as an application's. */
    static final int MAX_LINE_BYTES = 1 << 20;

    /** Beyond this the input is not text, and may never end. */
    private static final long MAX_SKIPPED_BYTES = 64L << 20;

    /** Rotation by truncation leaves a hole of zeros as long as the old file. */
    private static final long MAX_HOLE_BYTES = 1L << 30;

    /** Enough to tell JSON from a decorator. */
    private static final int LEAST_PIECE_BYTES = 16;

    private static final byte[] HARD_SPACE = {(byte) 0xc2, (byte) 0xa0};

    private final Findings findings;
    private final Line line;
    private final Exports exports;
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
    private boolean mayHaveColours;
    private boolean mayHaveRecords;

    /** The line is JSON, and its first pieces have been read. */
    private boolean inLongJson;

    private boolean mayBeDocument = true;

    public Lines(InputStream in, String sourceName, String fileName, Findings findings) {
        this.in = in;
        this.findings = findings;
        this.line = new Line(sourceName, fileName);
        this.exports = new Exports(findings);
        this.wrappers = new Wrappers(findings, exports);
    }

    /** Says how to tell a GC line, by which the message is found in an export with unknown names. */
    public void recogniseBy(Predicate<Line> isGcLine) {
        exports.recogniseBy(isGcLine);
    }

    /** Says that a line was a GC line, which shows how this log is wrapped. */
    public void learnFrom(Line gcLine) {
        wrappers.learnFrom(gcLine);
    }

    public boolean isGrowing() {
        return growing;
    }

    /** Goes on with further bytes. While the input is growing, a line without its line break is kept for later. */
    public void resume(InputStream more, boolean stillGrowing) {
        in = more;
        growing = stillGrowing;
        exhausted = false;
    }

    /** Returns the next line, which is valid until the next call, or null at the end. */
    public @Nullable Line next() throws IOException {
        while (!mayHaveRecords || !wrappers.takeExported(line)) {
            boolean found = split();
            mayHaveRecords = !found || !wrappers.unwrap(line);
            if (!mayHaveRecords) {
                break;
            } else if (!found && !exports.hasEntries()) {
                return !growing && wrappers.takeUnfinished(line) ? trimmed() : null;
            }
        }
        return trimmed();
    }

    private Line trimmed() {
        line.trim();
        return line;
    }

    /** Returns false if there is no line for now, or if a long line of JSON has given records that come first. */
    private boolean split() throws IOException {
        int scanned = 0;
        while (true) {
            int lineBreak = indexOfLineBreak(position + scanned);
            if (lineBreak < 0 && !exhausted) {
                skipHole();
                if (limit - position > MAX_LINE_BYTES && readLongJson(limit)) {
                    if (exports.hasEntries()) {
                        return false;
                    }
                } else if (limit - position > MAX_LINE_BYTES) {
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
            if (lineBreak < 0 || inLongJson || lineBreak - position > MAX_LINE_BYTES) {
                readUnusualLine(lineBreak);
            }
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

    /** Takes what there is of a line that is unfinished or very long, if it is JSON. */
    private void readUnusualLine(int lineBreak) {
        int end = lineBreak < 0 ? limit : lineBreak;
        if (lineBreak < 0 && growing) {
            // A document need not end in a line break, which a follower would wait for.
            if (inLongJson || exports.isInsideJson() || (mayBeDocument && end - position >= LEAST_PIECE_BYTES)) {
                mayBeDocument = readLongJson(end);
            }
        } else if (inLongJson || end - position > MAX_LINE_BYTES) {
            skipped += readLongJson(end) ? 0 : 1;
            if (inLongJson && lineBreak < 0) {
                findings.countLine();
            }
            inLongJson = false;
        }
    }

    /** Hands the bytes up to an index to the JSON parser, if they are JSON. A whole document can be one line. */
    private boolean readLongJson(int end) {
        line.set(buffer, position, end);
        line.start += inLongJson ? 0 : markLength();
        boolean json = skipped == 0 && (inLongJson || exports.isInsideJson() || JsonRecords.beginAt(line, line.start));
        inLongJson = json && exports.readPiece(line);
        position = inLongJson ? end : position;
        return inLongJson;
    }

    private int markLength() {
        boolean marked = buffer[line.start] == (byte) 0xef
                && line.at(line.start + 1) == (byte) 0xbb
                && line.at(line.start + 2) != 0;
        return marked ? 3 : 0;
    }

    private void take(int lineBreak) {
        line.terminated = lineBreak >= 0;
        line.set(buffer, position, line.terminated ? lineBreak : limit);
        line.number++;
        mayBeDocument = false;
        findings.countLine();
        position = line.terminated ? lineBreak + 1 : limit;
        if (mayHaveHardSpaces) {
            softenSpaces();
        }
        // Files that were joined can have a byte-order mark on any line.
        if (buffer[line.start] < 0) {
            line.start += markLength();
        }
        if (mayHaveColours || line.coloured != null) {
            line.coloured = null;
            Colours.strip(line);
            mayHaveColours = false;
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
            mayHaveColours |= value == Colours.ESCAPE;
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
