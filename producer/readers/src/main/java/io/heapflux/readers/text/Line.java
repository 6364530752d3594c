package io.heapflux.readers.text;

import io.heapflux.schemas.events.Origin;
import java.nio.charset.StandardCharsets;

/**
 * One line, as a window on a buffer that is soon overwritten. Indexes are those of the buffer, from {@link #start()}
 * up to {@link #end()}. Patterns are ASCII, and not empty.
 */
public final class Line {
    private final String sourceName;
    private final String fileName;

    /** Padded for {@link Words}. */
    byte[] bytes = new byte[Words.BYTES];

    int start;
    int end;
    long number;
    boolean terminated;
    String container = "";

    Line(String sourceName, String fileName) {
        this.sourceName = sourceName;
        this.fileName = fileName;
    }

    /** Returns a line that stands in no file. */
    public static Line of(String text) {
        Line line = new Line("", "");
        line.set(text.getBytes(StandardCharsets.UTF_8));
        return line;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Returns its number in the file, counted from 1. */
    public long number() {
        return number;
    }

    /** Returns false for a last line without a line break, whose end may be missing. */
    public boolean isTerminated() {
        return terminated;
    }

    /** Returns the name that Compose put before the line, or the empty string. */
    public String container() {
        return container;
    }

    public String sourceName() {
        return sourceName;
    }

    public Origin origin() {
        return new Origin(fileName, number);
    }

    /** Returns the byte at an index, or 0 outside the line. */
    public int at(int index) {
        return index >= start && index < end ? bytes[index] : 0;
    }

    public boolean isDigit(int index) {
        int value = at(index);
        return value >= '0' && value <= '9';
    }

    /** Returns whether the pattern stands at this index. */
    public boolean has(int index, String pattern) {
        return at(index) == pattern.charAt(0) && hasRest(index, pattern);
    }

    /** The same for the shortest patterns on the busiest paths. */
    public boolean has(int index, char first, char second) {
        return index >= start && index + 1 < end && bytes[index] == first && bytes[index + 1] == second;
    }

    private boolean hasRest(int index, String pattern) {
        int length = pattern.length();
        if (index + length > end) {
            return false;
        }
        byte[] buffer = bytes;
        for (int i = 1; i < length; i++) {
            if (buffer[index + i] != pattern.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether one of the patterns stands at this index. */
    public boolean hasAny(int index, String[] patterns) {
        for (String pattern : patterns) {
            if (has(index, pattern)) {
                return true;
            }
        }
        return false;
    }

    public boolean endsWith(String pattern) {
        return has(end - pattern.length(), pattern);
    }

    /** Returns the first index of a character at or after {@code from}, or -1. */
    public int indexOf(char wanted, int from) {
        return indexOf(wanted, from, end);
    }

    /** Returns the first index of a character in {@code [from, to)}, or -1. */
    public int indexOf(char wanted, int from, int to) {
        int index = Words.find(bytes, from, to, wanted);
        return index < to ? index : -1;
    }

    /** Returns the first index of a pattern at or after {@code from}, or -1. */
    public int indexOf(String pattern, int from) {
        int index = indexOf(pattern.charAt(0), from);
        while (index >= 0 && !has(index, pattern)) {
            index = indexOf(pattern.charAt(0), index + 1);
        }
        return index;
    }

    /** Returns the last index of a character in {@code [from, to)}, or {@code from - 1}. */
    public int lastIndexOf(char wanted, int from, int to) {
        int index = to - 1;
        while (index >= from && bytes[index] != wanted) {
            index--;
        }
        return index;
    }

    /** Returns the first index at or after {@code from} that holds no space. */
    public int skipSpaces(int from) {
        int index = from;
        while (index < end && bytes[index] == ' ') {
            index++;
        }
        return index;
    }

    /** Returns where {@code [from, to)} ends without its trailing spaces. */
    public int trimmedEnd(int from, int to) {
        int index = to;
        while (index > from && bytes[index - 1] == ' ') {
            index--;
        }
        return index;
    }

    /** Returns this line without what stands from an index on. It is valid as long as this one is. */
    public Line upTo(int index) {
        Line head = new Line(sourceName, fileName);
        head.set(bytes, start, index);
        return head;
    }

    public String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return text(start, end);
    }

    void set(byte[] text) {
        set(Words.padded(text), 0, text.length);
    }

    void set(byte[] buffer, int from, int to) {
        bytes = buffer;
        start = from;
        end = to;
    }
}
