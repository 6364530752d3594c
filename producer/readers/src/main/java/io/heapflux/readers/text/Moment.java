package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

/**
 * The stamps of a GC line in any dialect, read just well enough to tell which of two lines is the later. What the line
 * lacks is {@code NONE}.
 *
 * @param isolate V8's process and heap, since each has an uptime of its own
 */
record Moment(long date, long uptimeNs, long gcId, String isolate) {
    /** Stamps stand at the front, or in the first attributes of a tag. */
    private static final int MAX_OFFSET = 200;

    static Moment of(Line line) {
        Numbers numbers = new Numbers();
        long date = NONE;
        long uptimeNs = NONE;
        long gcId = NONE;
        String isolate = "";
        for (int i = line.start; i < Math.min(line.end, line.start + MAX_OFFSET); i++) {
            if (!line.isDigit(i) || line.isDigit(i - 1)) {
                continue;
            }
            long whole = numbers.integer(line, i);
            int end = numbers.next();
            if (whole == Numbers.BAD) {
                continue;
            }
            boolean mayBeUptime = uptimeNs == NONE && line.at(i - 1) != '.' && line.at(i - 1) != ',';
            if (date == NONE && Timestamps.beginsAt(line, i)) {
                date = Timestamps.epochNanos(line, i);
            } else if (date == NONE && line.at(i + 2) == ':' && line.at(i + 5) == ':' && line.isDigit(i + 7)) {
                date = ofTimeOfDay(line, i, numbers);
            } else if (line.has(i - 3, "GC(") || line.has(i - 5, " id=\"")) {
                gcId = gcId == NONE ? whole : gcId;
            } else if (mayBeUptime && line.has(end, " ms: ")) {
                uptimeNs = whole * 1_000_000;
                isolate = line.text(line.start, Math.max(line.start, line.indexOf(']', line.start, i)));
            } else if (mayBeUptime && line.at(i - 1) == '[' && (line.has(end, " GC: ") || line.has(end, " msec: "))) {
                // GraalVM's older forms.
                uptimeNs = line.has(end, " GC: ") ? whole : whole * 1_000_000;
            } else if (mayBeUptime && line.at(i - 1) == '[') {
                long nanos = numbers.nanos(line, i);
                uptimeNs = nanos != Numbers.BAD && line.at(line.skipSpaces(numbers.next())) == ']' ? nanos : NONE;
            } else if (mayBeUptime) {
                long fraction = numbers.fraction(line, end);
                int after = numbers.next();
                boolean stamp = line.has(after, ": ") || (i == line.skipSpaces(line.start) && line.at(after) == ' ');
                uptimeNs = stamp && after > end + 3 ? whole * Numbers.BILLION + fraction : NONE;
            }
        }
        return new Moment(date, uptimeNs, gcId, isolate);
    }

    /** A device's log, and the oldest OpenJ9's. Only a day's end is misjudged, which is one line. */
    private static long ofTimeOfDay(Line line, int from, Numbers numbers) {
        long minutes = Numbers.pair(line, from) * 60L + Numbers.pair(line, from + 3);
        long seconds = minutes * 60 + Numbers.pair(line, from + 6);
        return seconds * Numbers.BILLION + numbers.fraction(line, from + "03:04:05".length());
    }

    /** Returns this with what only the one before has, as not every line has every stamp. */
    Moment after(Moment before) {
        return new Moment(
                date == NONE ? before.date : date,
                uptimeNs == NONE ? before.uptimeNs : uptimeNs,
                gcId == NONE ? before.gcId : gcId,
                isolate);
    }
}
