package io.heapflux.pipeline.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every measure of a baseline and a candidate. */
public record Comparison(Side baseline, Side candidate, List<Row> rows, List<String> notes) {
    /** The limits are shares by measure key, and the notes those of reading the inputs. */
    public static Comparison of(Side baseline, Side candidate, Map<String, Double> limits, List<String> inputNotes) {
        List<Row> rows = Measure.ALL.stream()
                .map(measure -> new Row(
                        measure,
                        measure.reading().apply(baseline),
                        measure.reading().apply(candidate),
                        limits.get(measure.key())))
                .toList();
        List<String> notes = new ArrayList<>();
        for (Side side : List.of(baseline, candidate)) {
            if (side.isIncomplete()) {
                notes.add(side.name()
                        + " lacks some collections, so its rates are lower bounds and its percentiles may be off.");
            }
        }
        notes.addAll(inputNotes);
        return new Comparison(
                baseline, candidate, rows, notes.stream().distinct().toList());
    }

    public List<Row> failedGates() {
        return rows.stream().filter(Row::failsGate).toList();
    }
}
