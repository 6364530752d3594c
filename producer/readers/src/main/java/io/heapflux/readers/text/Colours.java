package io.heapflux.readers.text;

/** Takes a terminal's control sequences out of a line: {@code ESC [}, parameters, and a final letter. */
final class Colours {
    static final char ESCAPE = 0x1b;

    private Colours() {}

    static void strip(Line line) {
        int to = line.indexOf(ESCAPE, line.start);
        if (to < 0) {
            return;
        }
        line.coloured = null;
        Line coloured = line.copy();
        coloured.trim();
        line.coloured = coloured;
        for (int from = to; from < line.end; from++) {
            if (line.has(from, ESCAPE, '[')) {
                from += 2;
                while (line.at(from) >= ' ' && line.at(from) < '@') {
                    from++;
                }
            } else if (line.has(from, ESCAPE, '(')) {
                // tput's reset also selects a character set.
                from += 2;
            } else {
                line.bytes[to++] = line.bytes[from];
            }
        }
        line.end = to;
    }
}
