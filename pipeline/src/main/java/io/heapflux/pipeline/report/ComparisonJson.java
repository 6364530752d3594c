package io.heapflux.pipeline.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.pipeline.compare.Comparison;
import io.heapflux.pipeline.compare.Row;
import io.heapflux.pipeline.compare.Side;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A comparison as one JSON object. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static void write(Comparison comparison, OutputStream out) throws IOException {
        Map<String, Object> measures = new HashMap<>();
        comparison.rows().forEach(row -> measures.put(row.measure().key(), of(row)));
        try (JsonGenerator json = PlainJson.generator(out)) {
            PlainJson.write(
                    json,
                    Map.of(
                            "baseline",
                            of(comparison.baseline()),
                            "candidate",
                            of(comparison.candidate()),
                            "measures",
                            measures,
                            "passed",
                            comparison.failedGates().isEmpty(),
                            "notes",
                            comparison.notes()));
            json.writeRaw('\n');
        }
    }

    private static Map<String, @Nullable Object> of(Side side) {
        Map<String, @Nullable Object> json = new HashMap<>();
        json.put("name", side.name());
        json.put("runtimes", side.runtimes());
        json.put("runs", side.runs());
        json.put("collections", side.collections());
        json.put("observedMs", side.observedMs());
        return json;
    }

    private static Map<String, @Nullable Object> of(Row row) {
        Map<String, @Nullable Object> json = new HashMap<>();
        Double change = row.change();
        json.put("unit", row.measure().unit());
        json.put("baseline", row.baseline().value());
        json.put("baselineSamples", row.baseline().samples());
        json.put("candidate", row.candidate().value());
        json.put("candidateSamples", row.candidate().samples());
        json.put("change", change == null || change.isInfinite() ? null : change);
        json.put("fewSamples", row.hasFewSamples());
        json.put("maxRegression", row.limit());
        json.put("passed", row.limit() == null ? null : !row.failsGate());
        return json;
    }
}
