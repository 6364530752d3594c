package io.heapflux.readers.device;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;

/**
 * Finds the parts of a line of logcat, hilog, Android Studio or DevEco. All their layouts are a stamp, some columns and
 * a level, with the tag among the columns or behind the level. Any part but the level may be absent.
 *
 * <pre>
 * 01-02 03:04:05.678  uid  pid  tid I tag: message
 * 01-02 03:04:05.678 pid-tid/package I/tag(uid: pid): message
 * 01-02 03:04:05.678 pid-tid  tag  package  I  message
 * [ 01-02 03:04:05.678 uid: pid: tid I/tag ]
 * I(uid: pid: tid) message
 * </pre>
 */
public final class DevicePrefix {
    private static final int MAX_COLUMNS = 6;
    private static final int MAX_ID_DIGITS = 9;
    private static final int MAX_TAG_BYTES = 160;

    final DeviceStamp stamp = new DeviceStamp();
    long pid;
    long tid;
    int tagStart;
    int tagEnd;
    int packageStart;
    int packageEnd;
    int message;
    /** The line is the header of the long layout, whose message stands on the lines below. */
    boolean isHeader;

    private int next;

    /** Returns whether a device's log wrote this line, so that no runtime's own decorators begin it. */
    public static boolean begins(Line line) {
        DevicePrefix prefix = new DevicePrefix();
        return prefix.locate(line) && (prefix.pid != NONE || prefix.tagEnd > prefix.tagStart);
    }

    /** Returns whether the line is a header of logcat's long layout. */
    public static boolean isHeader(Line line) {
        if (!line.endsWith(" ]")) {
            return false;
        }
        DevicePrefix prefix = new DevicePrefix();
        return prefix.locate(line) && prefix.isHeader;
    }

    /** Returns whether the line has a prefix. Without one, the message is the whole line. */
    boolean locate(Line line) {
        int start = line.start();
        start = line.skipSpaces(line.at(start) == ',' ? start + 1 : start);
        boolean bracketed = line.has(start, "[ ");
        clear();
        int columns = stamp.read(line, bracketed ? line.skipSpaces(start + 1) : afterZoneName(line, start));
        boolean found = readColumns(line, stamp.nanos == NONE ? start : columns) || readHilogTag(line, start);
        isHeader = found && bracketed && stamp.nanos != NONE && pid != NONE;
        if (!found) {
            clear();
            message = start;
        }
        return found;
    }

    private void clear() {
        pid = NONE;
        tid = NONE;
        tagStart = tagEnd = packageStart = packageEnd = 0;
    }

    /** hilog writes the zone's name first, which gives no offset. */
    private static int afterZoneName(Line line, int from) {
        int index = from;
        while (line.at(index) >= 'A' && line.at(index) <= 'Z') {
            index++;
        }
        return index - from > 2 && line.at(index) == ' ' ? index + 1 : from;
    }

    private boolean readColumns(Line line, int from) {
        boolean plainIds = false;
        int index = line.skipSpaces(from);
        for (int column = 0; column <= MAX_COLUMNS && index < line.end(); column++) {
            if (isLevel(line, index)) {
                return readAfterLevel(line, index + 1, plainIds);
            }
            int end = line.indexOf(' ', index);
            if (end < 0 || (stamp.nanos == NONE && !line.isDigit(index) && line.at(end + 1) != ' ')) {
                return false;
            }
            plainIds = readColumn(line, index, end);
            index = line.skipSpaces(end);
        }
        return false;
    }

    private static boolean isLevel(Line line, int index) {
        int after = line.at(index + 1);
        return (after == ' ' || after == '/' || after == '(') && "VDIWEFA".indexOf(line.at(index)) >= 0;
    }

    /** Returns whether it was a column of plain numbers, of which the last two are the process and the thread. */
    private boolean readColumn(Line line, int from, int end) {
        long id = id(line, from);
        if (id != NONE && (line.at(next) == '-' || line.has(next, "..."))) {
            // DevEco shortens the two ids to what fits, and the rest is still the same for one thread.
            pid = id;
            tid = id(line, next + (line.at(next) == '-' ? 1 : 3));
            packageStart = Math.min(end, next + 1);
            packageEnd = end;
            return false;
        }
        int colon = line.lastIndexOf(':', from, end);
        if ((id != NONE && next == end) || (colon >= from && (colon == end - 1 || line.isDigit(colon + 1)))) {
            readIds(line, from, end);
            return true;
        }
        tagStart = packageStart;
        tagEnd = packageEnd;
        packageStart = from;
        packageEnd = end;
        return false;
    }

    private void readIds(Line line, int from, int end) {
        for (int index = from; index < end; index = Math.max(index + 1, next)) {
            long id = id(line, index);
            if (id != NONE) {
                pid = tid;
                tid = id;
            }
        }
    }

    private boolean readAfterLevel(Line line, int from, boolean plainIds) {
        if (line.at(from) == '(') {
            return readBareIds(line, from);
        }
        if (line.at(from) == ' ' && !plainIds) {
            message = line.skipSpaces(from);
            return true;
        }
        if (line.at(from) == ' ') {
            // What stood before the ids was the name of a user.
            packageEnd = packageStart;
        }
        int colon = line.indexOf(": ", from);
        int end = colon >= 0 ? colon : line.end() - 1;
        if (end <= from || end - from > MAX_TAG_BYTES) {
            return false;
        }
        int open = line.lastIndexOf('(', from, end);
        int close = open < from ? -1 : line.indexOf("):", open);
        if (close > 0 && close - open < MAX_TAG_BYTES && pid == NONE && line.isDigit(close - 1)) {
            readIds(line, open, close);
            pid = tid;
            tid = NONE;
            end = close + 1;
        }
        tagStart = from + 1;
        tagEnd = line.trimmedEnd(tagStart, Math.max(tagStart, open > from ? open : end));
        message = Math.min(line.end(), end + 2);
        return true;
    }

    /** The process layout ends in {@code (tag)} and has no thread, which tells its uid from the thread layout's pid. */
    private boolean readBareIds(Line line, int open) {
        int close = line.indexOf(')', open);
        if (close < 0 || !line.isDigit(close - 1)) {
            return false;
        }
        readIds(line, open, close);
        message = line.skipSpaces(close + 1);
        if (pid == NONE || line.endsWith(")")) {
            pid = tid;
            tid = NONE;
        }
        if (line.endsWith(")")) {
            tagStart = line.lastIndexOf('(', message, line.end()) + 1;
            tagEnd = Math.max(tagStart, line.end() - 1);
        }
        return true;
    }

    /** Documents and bug reports often keep no more than {@code C03F00/ArkCompiler: }. */
    private boolean readHilogTag(Line line, int from) {
        int colon = line.at(from + "C03F00".length()) == '/' ? line.indexOf(": ", from) : -1;
        if (colon < 0 || !line.isDigit(from + 1)) {
            return false;
        }
        clear();
        tagStart = from;
        tagEnd = colon;
        message = colon + 2;
        return true;
    }

    private long id(Line line, int from) {
        long value = 0;
        for (next = from; line.isDigit(next); next++) {
            value = value * 10 + line.at(next) - '0';
        }
        return next == from || next - from > MAX_ID_DIGITS ? NONE : value;
    }
}
