package io.heapflux.readers.text;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Takes off what container tools put around a line: CRI's and Docker's records, kubectl's timestamps and Compose's
 * names. Their times are dropped, so that a log gives the same events however it was saved.
 */
final class Wrappers {
    private static final int ESCAPE = 0x1b;
    private static final int CRI_HEADER_BYTES = "stdout F ".length();

    private final Findings findings;
    private final TextCache<String> containerNames = new TextCache<>(name -> name);

    // Long lines come in fragments, and those of the two streams can alternate.
    private final ByteArrayOutputStream stdoutFragments = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderrFragments = new ByteArrayOutputStream();
    private @Nullable DockerRecords docker;

    Wrappers(Findings findings) {
        this.findings = findings;
    }

    /** Narrows the line to what the process wrote. Returns false for a fragment, which is kept for later. */
    boolean unwrap(Line line) {
        line.container = "";
        int first = line.at(line.start);
        if (first == '[' || first == '<') {
            return true;
        }
        if (first == '{') {
            return unwrapDocker(line);
        }
        if (first != ' ' && !beginsWithTime(line)) {
            stripComposeName(line);
        }
        if (!Timestamps.beginsAt(line, line.start)) {
            return true;
        }
        int text = line.indexOf(' ', line.start) + 1;
        if (text == 0 || !endsInZone(line, text - 1)) {
            return true;
        }
        line.start = text;
        boolean stderr = line.has(text, "stderr ");
        int flag = line.at(text + CRI_HEADER_BYTES - 2);
        if ((stderr || line.has(text, "stdout ")) && (flag == 'F' || flag == 'P')) {
            line.start = Math.min(line.end, text + CRI_HEADER_BYTES);
            return join(line, stderr, flag == 'F');
        }
        return true;
    }

    /** At the end of the input, makes an unterminated line of the fragments that are left, if any are. */
    boolean takeUnfinished(Line line) {
        if (stdoutFragments.size() == 0 && stderrFragments.size() == 0) {
            return false;
        }
        line.start = line.end;
        line.terminated = false;
        return join(line, stdoutFragments.size() == 0, true);
    }

    private boolean unwrapDocker(Line line) {
        if (line.indexOf("\"log\"", line.start) < 0) {
            return true;
        }
        if (docker == null) {
            docker = new DockerRecords();
        }
        DockerRecords.Entry entry = docker.parse(line);
        if (entry == null) {
            if (!line.terminated || line.indexOf("GC(", line.start) >= 0) {
                findings.unrecognised(line);
            }
            return false;
        }
        line.set(entry.text().getBytes(StandardCharsets.UTF_8));
        line.terminated = true;
        return join(line, entry.stderr(), entry.text().endsWith("\n"));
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

    /** Container tools write {@code Z} or {@code +01:00}. JDK 8's own date stamp ends in {@code +0100:}, and stays. */
    private static boolean endsInZone(Line line, int end) {
        int sign = line.at(end - "+01:00".length());
        return line.at(end - 1) == 'Z' || (line.at(end - 3) == ':' && (sign == '+' || sign == '-'));
    }

    /** A name ends in a space and has no colon, so HotSpot 8's dated lines need not be searched for one. */
    private static boolean beginsWithTime(Line line) {
        return Timestamps.beginsAt(line, line.start)
                && line.indexOf(' ', line.start, line.start + "2027-01-02T03".length()) < 0;
    }

    private void stripComposeName(Line line) {
        int name = skipColour(line, line.start);
        int nameEnd = name;
        while (isNameCharacter(line.at(nameEnd))) {
            nameEnd++;
        }
        int bar = line.skipSpaces(nameEnd);
        if (nameEnd > name && bar > nameEnd && line.at(bar) == '|') {
            line.container = containerNames.get(line, name, nameEnd);
            int text = skipColour(line, bar + 1);
            line.start = skipColour(line, line.at(text) == ' ' ? text + 1 : text);
        }
    }

    private static int skipColour(Line line, int index) {
        return line.at(index) == ESCAPE ? Math.max(index, line.indexOf('m', index) + 1) : index;
    }

    private static boolean isNameCharacter(int character) {
        return (character >= '0' && character <= '9')
                || (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || character == '-'
                || character == '_'
                || character == '.';
    }
}
