package io.heapflux.pipeline.report;

import static io.heapflux.pipeline.Script.MS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapflux.pipeline.Script;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.results.RunSummary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private final Script script = new Script()
            .start(0)
            .gc(1000, Script.surviving(100, 20, 1000L, null).andThen(gc -> gc.setCause("\033[31m\"red\"")))
            .gc(12_000, Script.pausing(251 * MS + 250_000));

    @Test
    void jsonIsPlainAndHasNullForTheUnknown() throws IOException {
        JsonNode json = new ObjectMapper().readTree(print(new JsonReport(), script));

        assertThat(json.at("/runs/0/coverage").asText()).isEqualTo("complete");
        assertThat(json.at("/runs/0/pauses/maxMs").doubleValue()).isEqualTo(251.25);
        assertThat(json.at("/runs/0/survival/ofUsed/survival").doubleValue()).isEqualTo(0.12);
        assertThat(json.at("/runs/0/survival/ofCommitted").isNull()).isTrue();
        assertThat(json.at("/runs/0/runtimeStats/art.gc.gc-count").textValue()).isEqualTo("2");
        assertThat(json.at("/alerts/0/thresholdMs").doubleValue()).isEqualTo(200);
        assertThat(json.at("/input/lines").longValue()).isEqualTo(240);
    }

    @Test
    void jsonKeepsAlertsThatOutgrowMemory() throws IOException {
        for (int i = 0; i < 12_000; i++) {
            script.gc(13_000 + i * 400L, Script.pausing(300 * MS));
        }
        String json = print(new JsonReport(), script);
        assertThat(json.length()).isGreaterThan(4 << 20);
        assertThat(new ObjectMapper().readTree(json).get("alerts")).hasSize(12_002);
    }

    @Test
    void textGivesTheMainFiguresAndKeepsTheInputsTextHarmless() throws IOException {
        assertThat(print(new TextReport(), script))
                .contains("shop / pod-1  (hotspot)")
                .containsPattern("Pauses +2 for 252 ms, 2.1% of the time")
                .contains("12% of young bytes: 10% copied, 2% promoted")
                .containsPattern("Allocation +unknown")
                .contains("stopped the application for 251.25 ms")
                .contains("Note: cut short")
                .doesNotContain("\033");
    }

    @Test
    void textNamesTheRunWhereSeveralLogsHaveOneFileName() throws IOException {
        Script both = new Script();
        for (String service : List.of("cart", "shop")) {
            Script run = new Script(service, "hotspot").start(0).gc(1000, Script.pausing(300 * MS));
            run.events.forEach(event -> event.setService(service));
            run.events.get(1).setOrigin(new Origin("gc.log", 7L));
            both.events.addAll(run.events);
        }

        assertThat(print(new TextReport(), both)).contains("cart / pod-1 (gc.log:7)", "shop / pod-1 (gc.log:7)");
    }

    @Test
    void aRunThatLostEventsIsNotComplete() {
        Script run = new Script().start(0).gc(1000);
        assertThat(run.summary().getCoverage()).isEqualTo(Coverage.complete);
        assertThat(run.lose(3).gc(2000).summary().getCoverage()).isEqualTo(Coverage.unknown);
    }

    @Test
    void aFilteredSourcesCountsAreLowerBoundsAndItsAllocationRateIsUnknown() throws IOException {
        Script filtered = filtered("one");
        JsonNode run =
                new ObjectMapper().readTree(print(new JsonReport(), filtered)).at("/runs/0");
        assertThat(run.get("coverage").asText()).isEqualTo("filtered");
        assertThat(run.get("allocationBytesPerSecond").isNull()).isTrue();
        assertThat(print(new TextReport(), filtered)).contains("at least 2, of which", "are lower bounds");

        for (int i = 0; i < 5; i++) {
            filtered.events.addAll(filtered("run " + i).events);
        }
        assertThat(print(new TextReport(), filtered))
                .containsPattern("2\\+ +0\\+ +2\\+")
                .contains("+ marks lower bounds");
    }

    private static Script filtered(String id) {
        Script filtered = new Script(id, "art").start(0);
        filtered.events.get(0).getStart().setCoverage(Coverage.filtered);
        return filtered.gc(1000, Script.heap(90, 40, 100)).gc(2000, Script.heap(90, 40, 100));
    }

    @Test
    void totalsAreNotAddedToCountedCollections() {
        Totals totals = Totals.newBuilder().setCollections(70).build();
        RunSummary run = script.totals(-1, totals).summary();
        assertThat(run.getCollections()).isEqualTo(2);
        assertThat(run.getTotals()).isEqualTo(totals);
    }

    private static String print(Report report, Script script) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (report) {
            report.add(script.replay());
            report.write(new Report.Input(240, 0, List.of("cut short")), out);
        }
        return out.toString(UTF_8);
    }
}
