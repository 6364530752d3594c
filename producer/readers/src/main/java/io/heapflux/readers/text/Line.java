package io.heapflux.readers.text;

import io.heapflux.schemas.events.Origin;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
    Author author = Author.UNNAMED;
    long dateNs = Position.NONE;

    /** It stood in a record of a JSON or CSV export. */
    boolean exported;

    /** It is a later line of the same record as the line before. */
    boolean continues;

    /** The line as it was, if colours were all that was taken off. */
    @Nullable
    Line coloured;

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

    /** Returns the container, or the host and program, that its wrapper names, or the empty string. */
    public String container() {
        return author.place();
    }

    public Author author() {
        return author;
    }

    /** Returns the date that its wrapper gives it, or {@link Position#NONE}. */
    public long dateNs() {
        return dateNs;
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

    /** Returns this line without what stands before an index. It is valid as long as this one is. */
    public Line from(int index) {
        Line tail = new Line(sourceName, fileName);
        tail.set(bytes, index, end);
        return tail;
    }

    /** Returns a line that stays valid. */
    Line copy() {
        Line copy = new Line(sourceName, fileName);
        copy.set(Arrays.copyOfRange(bytes, start, end + Words.BYTES), 0, end - start);
        copy.number = number;
        copy.terminated = terminated;
        copy.author = author;
        copy.dateNs = dateNs;
        copy.exported = exported;
        copy.continues = continues;
        copy.coloured = coloured;
        return copy;
    }

    /** Returns the line with the colours that {@code logcat -v color} gave it, which are part of a run's id. */
    public Line withColours() {
        return coloured == null ? this : coloured;
    }

    void trim() {
        while (end > start && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') {
            end--;
        }
    }

    void startAt(int index) {
        coloured = null;
        start = Math.min(index, end);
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
