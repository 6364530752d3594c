package io.heapflux.readers.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes the lines of a JSON or CSV export, and gives back those that its records hold. */
final class Exports {
    /** A spreadsheet can have a title above the header. */
    private static final int MAX_HEADER_LINE = 5;

    private static final int MAX_CACHED_AUTHORS = 4096;

    /** Docker cuts a line after so many bytes. */
    private static final int DOCKER_FRAGMENT_BYTES = 16 * 1024;

    /** One line of a record's message. */
    record Entry(String text, Author author, long dateNs, boolean continues, boolean stderr, boolean fragment) {}

    private final Findings findings;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Map<String, Author> authors = new HashMap<>();
    private Predicate<Line> isGcLine = line -> false;
    private @Nullable JsonRecords json;
    private @Nullable JsonRecords inner;
    private @Nullable CsvRecords csv;
    private long records;
    private boolean sawLineBreak;

    Exports(Findings findings) {
        this.findings = findings;
    }

    void recogniseBy(Predicate<Line> isGcLine) {
        this.isGcLine = isGcLine;
    }

    /** Returns whether the next line, however it begins, may belong to a record. */
    boolean isOpen() {
        return csv != null || (json != null && json.isInsideValue());
    }

    boolean isInsideJson() {
        return json != null && json.isInsideValue();
    }

    /** Returns whether the input has stopped in the middle of an export, and gives that up. */
    boolean abandonUnfinished() {
        boolean unfinished = csv == null ? isInsideJson() && records > 0 : csv.isInsideRow();
        json = null;
        csv = null;
        return unfinished;
    }

    boolean hasEntries() {
        return !entries.isEmpty();
    }

    @Nullable
    Entry poll() {
        return entries.poll();
    }

    /** Takes a piece of a line of JSON that is too long to hold, and returns false if it is malformed. */
    boolean readPiece(Line piece) {
        return json().read(piece, false);
    }

    /** Returns false for a line that is no part of an export. A table is only looked for until GC lines are found. */
    boolean read(Line line, boolean mayBeginTable) {
        if (csv != null) {
            boolean row = csv.read(line.toString(), this::add);
            csv = csv.isMistaken() ? null : csv;
            return row;
        } else if (isInsideJson() && readJson(line)) {
            return true;
        }
        int first = records == 0 ? line.start : line.skipSpaces(line.start);
        boolean beginsValue = JsonRecords.beginAt(line, first);
        if (beginsValue && readJson(line)) {
            return true;
        }
        // What is left of a damaged record would be misread as a plain line.
        boolean damaged = records > 0 ? beginsValue || line.at(first) == '"' : line.has(first, "{\"log\"");
        if (damaged && (!line.terminated || isGcLine.test(line))) {
            findings.unrecognised(line);
        }
        return damaged || (mayBeginTable && !beginsValue && beginsTable(line));
    }

    private boolean readJson(Line line) {
        long before = records;
        // After damage in a document each record is read alone, and the comma behind it is of no account.
        return json().read(line, line.terminated) || records > before;
    }

    private boolean beginsTable(Line line) {
        if (line.number <= MAX_HEADER_LINE && mayBeHeader(line)) {
            csv = CsvRecords.ofHeader(line.toString(), this::isGcText);
            if (csv != null) {
                return true;
            }
        }
        int quote = line.indexOf('"', line.start);
        if (quote == line.start || (quote > 0 && ",;\t".indexOf(line.at(quote - 1)) >= 0)) {
            csv = CsvRecords.ofRow(line.toString(), this::isGcText);
        }
        return csv != null && csv.read(line.toString(), this::add);
    }

    /** Spares other logs the loading of the library. */
    private boolean mayBeHeader(Line line) {
        boolean separated = false;
        for (int i = line.start; i < line.end; i++) {
            separated |= line.at(i) == ',' || line.at(i) == ';' || line.at(i) == '\t';
        }
        return separated && !line.isDigit(line.start) && !isGcLine.test(line);
    }

    private JsonRecords json() {
        if (json == null) {
            json = new JsonRecords(this::isGcText, this::add);
        }
        return json;
    }

    private boolean isGcText(String text) {
        return text.lines().anyMatch(line -> isGcLine.test(Line.of(line)));
    }

    /** A shipper's record is often the message of the store's. */
    private void add(ExportRecord record) {
        String message = record.message();
        long before = records;
        if (message != null && message.startsWith("{\"")) {
            inner = inner == null ? new JsonRecords(this::isGcText, this::addLines) : inner;
            inner.readMessageOf(record, message);
        }
        if (records == before) {
            addLines(record);
        }
    }

    private void addLines(ExportRecord record) {
        String message = String.valueOf(record.message());
        String prefix = record.logcatPrefix();
        Author author = prefix.isEmpty() ? authorOf(record) : Author.UNNAMED;
        long dateNs = record.dateNs();
        boolean ended = message.endsWith("\n");
        // Shippers use Docker's names too, and take all line breaks off.
        boolean fragment = !ended && record.isDockers() && (sawLineBreak || message.length() >= DOCKER_FRAGMENT_BYTES);
        sawLineBreak |= ended;
        records++;
        int from = 0;
        do {
            int end = message.indexOf('\n', from) < 0 ? message.length() : message.indexOf('\n', from);
            String text = prefix + message.substring(from, end);
            entries.add(
                    new Entry(text, author, dateNs, from > 0, record.isStderr(), fragment && end == message.length()));
            from = end + 1;
        } while (from < message.length());
    }

    private Author authorOf(ExportRecord record) {
        if (authors.size() == MAX_CACHED_AUTHORS) {
            authors.clear();
        }
        return authors.computeIfAbsent(record.identity(), unused -> record.author());
    }
}
