package io.heapflux.bench;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.pipeline.report.PlainJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One benchmark's figures and targets. */
public final class Scorecard {
    private final List<String> rows = new ArrayList<>();
    private final Map<String, Object> json = new LinkedHashMap<>();
    private boolean met = true;

    Scorecard(String benchmark) {
        json.put("benchmark", benchmark);
    }

    public void figure(String key, String label, Samples samples) {
        add(key, label, samples, "");
    }

    public void atLeast(String key, String label, Samples samples, double target) {
        judge(key, label, samples, "at least " + target, samples.median() >= target);
    }

    public void atMost(String key, String label, Samples samples, double target) {
        judge(key, label, samples, "at most " + target, samples.median() <= target);
    }

    private void judge(String key, String label, Samples samples, String target, boolean holds) {
        met &= holds;
        add(key, label, samples, target + (holds ? ": met" : ": MISSED"));
    }

    private void add(String key, String label, Samples samples, String verdict) {
        rows.add(String.format(
                Locale.ROOT,
                "%-58s %10.2f %10.2f %10.2f  %s",
                label,
                samples.median(),
                samples.min(),
                samples.max(),
                verdict));
        json.put(key, Math.round(samples.median() * 1000) / 1000.0);
    }

    /** Prints the table and the JSON, and returns whether every target was met. */
    boolean print() throws IOException {
        System.out.printf(Locale.ROOT, "%-58s %10s %10s %10s%n", json.get("benchmark"), "median", "min", "max");
        rows.forEach(row -> System.out.println(row.stripTrailing()));
        json.put("targetsMet", met);
        JsonGenerator out = PlainJson.generator(System.out);
        PlainJson.write(out, json);
        out.flush();
        System.out.println();
        return met;
    }
}
