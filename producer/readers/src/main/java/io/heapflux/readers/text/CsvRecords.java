package io.heapflux.readers.text;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the records in a table that comes line by line. Its header names the columns, or else their text does. */
final class CsvRecords {
    private static final CsvFactory CSV = new CsvFactory();
    private static final char[] SEPARATORS = {',', ';', '\t'};

    private static final Pattern COLUMN_NAME = Pattern.compile("[\\p{L}\\w @#./()-]{0,200}");

    private final char separator;
    private final CsvSchema schema;
    private final Predicate<String> isGcText;
    private final List<Field.@Nullable Name> columns = new ArrayList<>();
    private final StringBuilder row = new StringBuilder();
    private int messageColumn = -1;
    private boolean sawGcText;
    private boolean inQuotes;
    private boolean mistaken;

    private CsvRecords(char separator, Predicate<String> isGcText) {
        this.separator = separator;
        this.schema = CsvSchema.emptySchema().withColumnSeparator(separator);
        this.isGcText = isGcText;
    }

    /** Returns the table that this line is the header of, or null. */
    static @Nullable CsvRecords ofHeader(String line, Predicate<String> isGcText) {
        for (char separator : SEPARATORS) {
            CsvRecords table = new CsvRecords(separator, isGcText);
            List<String> cells = line.indexOf(separator) < 0 ? List.of() : table.cells(line);
            Field.Name best = null;
            int known = 0;
            for (String cell : cells) {
                Field.Name name = Field.named(cell);
                if (name != null && name.field() == Field.MESSAGE && (best == null || name.rank() < best.rank())) {
                    best = name;
                    table.messageColumn = table.columns.size();
                }
                known += name == null ? 0 : 1;
                table.columns.add(name);
            }
            boolean allNames = cells.stream().allMatch(COLUMN_NAME.asMatchPredicate());
            boolean likeProse = table.messageColumn < 0 && line.contains(separator + " ");
            if (allNames && !likeProse && known > 0 && cells.size() > 1) {
                return table;
            }
        }
        return null;
    }

    /** Returns the table without a header of which this line is a row, with GC text in quotes, or null. */
    static @Nullable CsvRecords ofRow(String line, Predicate<String> isGcText) {
        for (char separator : SEPARATORS) {
            CsvRecords table = new CsvRecords(separator, isGcText);
            if (table.hasQuotedCell(line) && table.cells(line).stream().anyMatch(isGcText)) {
                return table;
            }
        }
        return null;
    }

    /** Returns whether a GC line has shown that what seemed to be a header was an application's line. */
    boolean isMistaken() {
        return mistaken;
    }

    boolean isInsideRow() {
        return inQuotes;
    }

    /** Takes the next line, and returns false if it is no part of a row. */
    boolean read(String line, Consumer<ExportRecord> sink) {
        if (inQuotes || hasQuotedCell(line)) {
            for (int quote = line.indexOf('"'); quote >= 0; quote = line.indexOf('"', quote + 1)) {
                inQuotes = !inQuotes;
            }
        }
        row.append(line).append('\n');
        if (inQuotes && row.length() <= Lines.MAX_LINE_BYTES) {
            return true;
        }
        List<String> cells = cells(row.toString());
        row.setLength(0);
        inQuotes = false;
        boolean fits =
                messageColumn < 0 ? columns.isEmpty() || cells.size() == columns.size() : cells.size() > messageColumn;
        if (cells.isEmpty() || !fits) {
            mistaken = !sawGcText && isGcText.test(line);
            return false;
        }
        sink.accept(recordOf(cells));
        return true;
    }

    private ExportRecord recordOf(List<String> cells) {
        if (!sawGcText) {
            findMessage(cells);
        }
        boolean found = messageColumn >= 0 && messageColumn < cells.size();
        int surplus = found && !columns.isEmpty() ? cells.size() - columns.size() : 0;
        if (surplus > 0) {
            // A careless export leaves the separators inside the message without quotes.
            List<String> pieces = cells.subList(messageColumn, messageColumn + surplus + 1);
            String message = String.join(String.valueOf(separator), pieces);
            pieces.clear();
            cells.add(messageColumn, message);
        }
        ExportRecord record = new ExportRecord(null);
        // Until GC text has shown which it is, the message is the longest cell that is nothing else.
        String longest = "";
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            Field.Name name = i < columns.size() ? columns.get(i) : null;
            if (columns.isEmpty() && i != messageColumn && WrapperDates.parse(cell) != Position.NONE) {
                name = Field.named("time");
            }
            record.put(name, 0, cell);
            longest = name == null && cell.length() > longest.length() ? cell : longest;
        }
        record.setMessage(found ? cells.get(messageColumn) : longest);
        return record;
    }

    private void findMessage(List<String> cells) {
        sawGcText = messageColumn >= 0 && messageColumn < cells.size() && isGcText.test(cells.get(messageColumn));
        boolean wellFormed = columns.isEmpty() || cells.size() == columns.size();
        for (int i = 0; !sawGcText && wellFormed && i < cells.size(); i++) {
            sawGcText = isGcText.test(cells.get(i));
            messageColumn = sawGcText ? i : messageColumn;
        }
    }

    private boolean hasQuotedCell(String line) {
        return line.startsWith("\"") || line.contains(separator + "\"");
    }

    /** Returns no cells for a row that is malformed. */
    private List<String> cells(String text) {
        List<String> cells = new ArrayList<>();
        try (CsvParser parser = CSV.createParser(text)) {
            parser.setSchema(schema);
            parser.nextToken();
            while (parser.nextToken() == JsonToken.VALUE_STRING) {
                cells.add(parser.getText());
            }
        } catch (IOException malformed) {
            cells.clear();
        }
        return cells;
    }
}
