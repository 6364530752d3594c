package io.heapflux.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.compare.Comparison;
import io.heapflux.pipeline.compare.Reading;
import io.heapflux.pipeline.compare.Row;
import io.heapflux.pipeline.compare.Side;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison in words: as a table for the terminal, and as cells for the page. */
public final class ComparisonText {
    static final List<String> HEADINGS = List.of("", "Baseline", "Samples", "Candidate", "Samples", "Change", "");
    /** Less than this is within the noise of two runs of one program. */
    private static final double NOTABLE_CHANGE = 0.05;

    private ComparisonText() {}

    public static void write(Comparison comparison, OutputStream out) throws IOException {
        List<String> lines = new ArrayList<>(new Table("lll")
                .row("Baseline", comparison.baseline().name(), describe(comparison.baseline()))
                .row("Candidate", comparison.candidate().name(), describe(comparison.candidate()))
                .lines(""));
        lines.add("");
        Table table = new Table("lrrrrrl").row(HEADINGS.toArray());
        comparison.rows().forEach(row -> table.row(cells(row).toArray()));
        lines.addAll(table.lines(""));
        out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
    }

    /** Says why a gate was not met. */
    public static String failure(Row row) {
        String key = row.measure().label();
        if (row.change() == null) {
            return key + " is unknown for the " + (row.baseline().value() == null ? "baseline" : "candidate")
                    + ", so its gate is not met";
        }
        return key + " went from " + value(row, row.baseline()) + " to " + value(row, row.candidate())
                + ", past the limit of " + Units.percent(row.limit());
    }

    static String describe(Side side) {
        return String.join(" and ", side.runtimes()) + ", " + (side.runs() == 1 ? "" : side.runs() + " runs, ")
                + side.collections() + " GCs"
                + (side.observedMs() == null ? "" : " in " + Units.millis(side.observedMs()));
    }

    static List<String> cells(Row row) {
        return List.of(
                row.measure().label(),
                value(row, row.baseline()),
                samples(row.baseline()),
                value(row, row.candidate()),
                samples(row.candidate()),
                change(row.change()),
                remarks(row));
    }

    /** Returns {@code worse}, {@code better}, or the empty string. */
    static String verdict(Row row) {
        Double regression = row.regression();
        return regression == null || Math.abs(regression) < NOTABLE_CHANGE ? "" : regression > 0 ? "worse" : "better";
    }

    private static String remarks(Row row) {
        String gate = row.limit() == null
                ? ""
                : (row.failsGate() ? "FAILS" : "meets") + " the gate of " + Units.percent(row.limit());
        return Stream.of(verdict(row), row.hasFewSamples() ? "few samples" : "", gate)
                .filter(remark -> !remark.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private static String value(Row row, Reading reading) {
        Double value = reading.value();
        return switch (row.measure().unit()) {
            case ms -> Units.millis(value);
            case share -> Units.percent(value);
            case bytes -> Units.bytes(value);
            case bytesPerSecond -> Units.perSecond(value);
            default -> value == null ? Units.UNKNOWN : Units.rounded(value);
        };
    }

    private static String samples(Reading reading) {
        return reading.value() == null ? "" : Long.toString(reading.samples());
    }

    private static String change(@Nullable Double change) {
        if (change != null && change.isInfinite()) {
            return "from 0";
        }
        return (change != null && change > 0 ? "+" : "") + Units.percent(change);
    }
}
