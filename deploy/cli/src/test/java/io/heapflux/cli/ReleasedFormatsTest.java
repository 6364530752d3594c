package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.ServiceTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.collector.LogMark;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.state.ServiceShare;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails on a change that would break what a release stored, or the programs that read its topics. */
@ParameterizedClass
@MethodSource("io.heapflux.cli.FormatFixture#all")
record ReleasedFormatsTest(FormatFixture release) {
    private static final List<String> LASTING_FIGURES =
            List.of("events", "lostEvents", "collections", "fullCollections", "blockingCollections", "longGcs");

    @Test
    void itsSchemasAreReadAndItsReadersReadOurs() throws IOException {
        for (Topic<?> topic : Topic.ALL) {
            if (!topic.equals(Topic.SCHEMAS)) {
                Schema released = release.schemas().stream()
                        .filter(schema ->
                                schema.getFullName().equals(topic.schema().getFullName()))
                        .findFirst()
                        .orElseThrow();
                assertReads(topic.schema(), released);
                // Workers of two releases share the internal topics during an upgrade, so those count too.
                assertReads(released, topic.schema());
            }
        }
    }

    @Test
    void aRecordOfEveryTopicOpens() throws IOException {
        for (Topic<?> topic : Topic.ALL) {
            assertThat(release.recordsOf(topic)).as(topic.suffix()).isNotEmpty();
        }
        assertThat(release.recordsOf(Topic.EVENTS)).containsAll(FormatFixture.eventsIn(release.earlierEvents()));
    }

    @Test
    void itsEventLogsGiveTheFiguresThatTheyDid() throws IOException {
        RunTable runs = new RunTable(StageSettings.DEFAULT);
        Map<String, RunSummary> summaries = fold(runs, release.earlierEvents());
        summaries.putAll(fold(runs, release.laterEvents()));

        assertReleasedFigures(summaries);
    }

    @Test
    void runsGoOnFromItsCheckpoints() throws IOException {
        RunTable runs = new RunTable(StageSettings.DEFAULT);
        runs.restore(release.recordsOf(Topic.STATE).stream());
        Map<String, RunSummary> summaries = new HashMap<>();
        release.recordsOf(Topic.RUNS).forEach(run -> summaries.put(run.getRun(), run));

        assertThat(fold(runs, release.earlierEvents())).as("repeats").isEmpty();
        summaries.putAll(fold(runs, release.laterEvents()));

        assertReleasedFigures(summaries);
    }

    @Test
    void serviceWindowsGoOnFromItsCheckpoints() throws IOException {
        ServiceTable services = new ServiceTable(StageSettings.DEFAULT, Long.MAX_VALUE / 2);
        services.restore(release.recordsOf(Topic.SERVICE_STATE).stream());
        ServiceShare share = release.recordsOf(Topic.SERVICE_SHARES).get(0);
        ServiceWindow released = release.recordsOf(Topic.SERVICES).stream()
                .filter(window ->
                        window.getService().equals(share.getService()) && window.getStartMs() == share.getStartMs())
                .reduce((earlier, later) -> later)
                .orElseThrow();

        services.add(new ServiceSums(share), Integer.MAX_VALUE, 0);

        assertThat(services.takeRevised())
                .singleElement()
                .extracting(ServiceWindow::getContributors)
                .isEqualTo(released.getContributors() + share.getContributors());
    }

    @Test
    void itsCollectorsMarkOpens() throws IOException {
        try (DataFileReader<LogMark> marks =
                new DataFileReader<>(release.collectorMark().toFile(), new SpecificDatumReader<>(LogMark.class))) {
            assertReads(LogMark.getClassSchema(), marks.getSchema());
            assertThat(marks.next().getChains().get(0).getRuns().get(0).getNextSequence())
                    .isPositive();
        }
    }

    private static void assertReads(Schema reader, Schema writer) {
        assertThat(SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                        .getResult()
                        .getIncompatibilities())
                .as(reader.getName())
                .isEmpty();
    }

    private void assertReleasedFigures(Map<String, RunSummary> summaries) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(release.figures()))) {
            assertThat(Cli.JSON.readTree(in).get("runs"))
                    .hasSameSizeAs(summaries.values())
                    .allSatisfy(run -> {
                        RunSummary now = summaries.get(run.get("run").asText());
                        LASTING_FIGURES.forEach(figure -> assertThat(String.valueOf(now.get(figure)))
                                .as(figure)
                                .isEqualTo(run.get(figure).asText()));
                        assertThat(now.getPauses() == null ? 0 : now.getPauses().getTotalMs())
                                .isEqualTo(run.at("/pauses/totalMs").doubleValue());
                        assertThat(Cli.JSON.<JsonNode>valueToTree(now.getRuntimeStats()))
                                .isEqualTo(run.get("runtimeStats"));
                    });
        }
    }

    private static Map<String, RunSummary> fold(RunTable runs, Path log) {
        Map<String, RunSummary> summaries = new HashMap<>();
        StageFeed stages = new StageFeed();
        Consumer<Event> fold = event -> {
            FlatEvent flat = new FlatEvent();
            new EventFlattener().flatten(event, flat);
            stages.process(new Batch(runs, List.of(flat))).summaries().forEach(run -> summaries.put(run.getRun(), run));
        };
        FormatFixture.eventsIn(log).forEach(fold);
        runs.idleMarkers().forEach(fold);
        return summaries;
    }
}
