package io.heapflux.pipeline.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Text in aligned columns. */
final class Table {
    private final String alignment;
    private final List<List<String>> rows = new ArrayList<>();

    /** Takes one letter a column: {@code l} aligns it left and {@code r} right. */
    Table(String alignment) {
        this.alignment = alignment;
    }

    Table row(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Units.printable(cell.toString()))
                .toList());
        return this;
    }

    List<String> lines(String indent) {
        int[] widths = new int[alignment.length()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(alignment.charAt(i) == 'l' ? row.get(i) + padding : padding + row.get(i))
                        .append("  ");
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
