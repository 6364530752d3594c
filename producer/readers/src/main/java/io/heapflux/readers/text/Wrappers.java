package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Takes off what tools put around a line, be it an export's record or a prefix, and joins the fragments of a line. */
final class Wrappers {
    private static final int CRI_HEADER_BYTES = "stdout F ".length();
    private static final int JDK_8_DATE_BYTES = "2027-01-02T03:04:05.678+0000".length();

    private final Findings findings;
    private final Exports exports;
    private final Prefixes prefixes = new Prefixes();

    // Long lines come in fragments, and those of the two streams can alternate.
    private final ByteArrayOutputStream stdoutFragments = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderrFragments = new ByteArrayOutputStream();

    /** The last line had no wrapper, in a log whose GC lines stand in no export. */
    private boolean plain;

    private boolean sawGcLine;
    private boolean sawUnnamedGcLine;
    private boolean sawPlainGcLine;

    Wrappers(Findings findings, Exports exports) {
        this.findings = findings;
        this.exports = exports;
    }

    /** Learns from a GC line what the log is not, so that an application's lines are not taken for wrappers. */
    void learnFrom(Line gcLine) {
        sawGcLine = true;
        sawUnnamedGcLine |= gcLine.exported || gcLine.author.place().isEmpty();
        sawPlainGcLine |= !gcLine.exported;
    }

    /** Narrows the line to what the process wrote. Returns false for a fragment or a part of an export. */
    boolean unwrap(Line line) {
        return (plain && isRuntimes(line)) || unwrapFully(line);
    }

    private boolean unwrapFully(Line line) {
        line.author = Author.UNNAMED;
        line.dateNs = NONE;
        line.continues = false;
        line.exported = false;
        int start = line.start;
        boolean mayBeExport =
                !sawPlainGcLine || exports.isOpen() || (line.at(line.start) == '{' && mayHoldGcText(line));
        boolean whole = !(mayBeExport && exports.read(line, !sawGcLine)) && stripPrefixes(line);
        plain = whole && sawPlainGcLine && line.start == start && !exports.isOpen();
        return whole;
    }

    /** No prefix begins with an indent, a tag, a decorator or JDK 8's date. */
    private static boolean isRuntimes(Line line) {
        int first = line.bytes[line.start];
        if (first == ' ' || first == '<') {
            return true;
        }
        return first == '['
                ? line.isDigit(line.start + 1)
                : line.at(line.start + JDK_8_DATE_BYTES) == ':'
                        && Timestamps.beginsAt(line, line.start)
                        && line.at(line.start + JDK_8_DATE_BYTES + 1) == ' ';
    }

    /** Makes the line the next that an export's records hold, and returns false if there is none for now. */
    boolean takeExported(Line line) {
        for (Exports.Entry entry = exports.poll(); entry != null; entry = exports.poll()) {
            plain = false;
            line.set(entry.text().getBytes(UTF_8));
            line.author = entry.author();
            line.dateNs = entry.dateNs();
            line.continues = entry.continues();
            line.exported = true;
            line.coloured = null;
            line.terminated = true;
            if (line.end > Lines.MAX_LINE_BYTES) {
                findings.skipOverlong(line);
            } else if (join(line, entry.stderr(), !entry.fragment())) {
                Colours.strip(line);
                if (stripPrefixes(line)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** At the end of the input, makes an unterminated line of the fragments that are left, if any are. */
    boolean takeUnfinished(Line line) {
        if (exports.abandonUnfinished()) {
            findings.cutShort(line.sourceName());
        }
        if (stdoutFragments.size() == 0 && stderrFragments.size() == 0) {
            return false;
        }
        line.start = line.end;
        line.terminated = false;
        return join(line, stdoutFragments.size() == 0, true);
    }

    /** Among plain GC lines, JSON is as a rule the application's, and not worth parsing. */
    private static boolean mayHoldGcText(Line line) {
        return line.has(line.start, "{\"log\"") || line.indexOf("GC", line.start) >= 0;
    }

    private boolean stripPrefixes(Line line) {
        int start = line.start;
        prefixes.strip(line, !sawUnnamedGcLine);
        int text = line.start;
        if (text == start || line.at(text) != 's') {
            return true;
        }
        boolean stderr = line.has(text, "stderr ");
        int flag = line.at(text + CRI_HEADER_BYTES - 2);
        if ((stderr || line.has(text, "stdout ")) && (flag == 'F' || flag == 'P')) {
            line.startAt(text + CRI_HEADER_BYTES);
            return join(line, stderr, flag == 'F');
        }
        return true;
    }

    private boolean join(Line line, boolean stderr, boolean last) {
        ByteArrayOutputStream fragments = stderr ? stderrFragments : stdoutFragments;
        if (last && fragments.size() == 0) {
            return true;
        }
        if (fragments.size() <= Lines.MAX_LINE_BYTES) {
            int end = line.at(line.end - 1) == '\r' ? line.end - 1 : line.end;
            fragments.write(line.bytes, line.start, end - line.start);
        }
        if (last) {
            line.set(fragments.size() > Lines.MAX_LINE_BYTES ? new byte[0] : fragments.toByteArray());
            fragments.reset();
        }
        return last;
    }
}
