package io.heapflux.pipeline.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.pipeline.incident.Incident;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.DeferredFileOutputStream;

/** One JSON object with each run's last summary, every alert and incident, and what reading the input found. */
public final class JsonReport implements Report {
    private final Map<String, RunSummary> runs = new LinkedHashMap<>();

    /** A sick process raises an alert with every collection, so past a few megabytes they wait on disk. */
    private final DeferredFileOutputStream spool = DeferredFileOutputStream.builder()
            .setThreshold(4 << 20)
            .setPrefix("heapflux-alerts-")
            .get();

    private final Backtest backtest = new Backtest();
    private final JsonGenerator alerts;

    public JsonReport() throws IOException {
        alerts = PlainJson.generator(spool);
        alerts.writeStartArray();
    }

    @Override
    public void add(Results results) {
        results.summaries().forEach(summary -> runs.put(summary.getRun(), summary));
        backtest.add(results);
        try {
            for (Alert alert : results.alerts()) {
                PlainJson.write(alerts, alert);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(Input input, OutputStream out) throws IOException {
        alerts.writeEndArray();
        alerts.close();
        spool.close();
        try (JsonGenerator json = PlainJson.generator(out)) {
            json.writeStartObject();
            json.writeFieldName("runs");
            PlainJson.write(json, List.copyOf(runs.values()));
            json.writeFieldName("alerts");
            json.writeRawValue("");
            json.flush();
            spool.writeTo(out);
            List<Incident> incidents = backtest.ranked();
            json.writeArrayFieldStart("incidents");
            for (Incident incident : incidents) {
                PlainJson.write(json, Backtest.toJson(incident));
            }
            json.writeEndArray();
            json.writeNumberField("pages", backtest.pages());
            json.writeObjectFieldStart("input");
            json.writeNumberField("lines", input.lines());
            json.writeNumberField("unrecognisedLines", input.unrecognisedLines());
            json.writeFieldName("notes");
            PlainJson.write(json, input.notes());
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
        if (!spool.isInMemory()) {
            Files.deleteIfExists(spool.getPath());
        }
    }
}
