package io.heapflux.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicScan;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.log.EventLogReader;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class ReprocessIT {
    private static final Instant BEGIN = Instant.parse("2027-01-01T00:00:00Z");
    private static final int LOST_SECOND = 50;

    @TempDir
    Path folder;

    @Test
    void aRangeIsRunAgainWithNewThresholdsAndLiveTopicsStayAsTheyAre(Connection live) throws Exception {
        publishRun(live);
        int liveEvents = Fleet.read(live, Topic.EVENTS).size();
        int liveSchemas = Fleet.read(live, Topic.SCHEMAS).size();
        Connection again = new Connection(live.properties(), "again-" + live.prefix());
        Path config = Files.writeString(
                folder.resolve("strict.yaml"), "prefix: beaten.\nservices:\n  shop:\n    long-gc: 55ms\n");
        Instant from = BEGIN.plusSeconds(40);
        Instant to = BEGIN.plusSeconds(60);

        on(live, "reprocess", "--to-prefix", again.prefix(), "--from", from, "--to", to, "--config", config)
                .expectExit(0);

        List<RunSummary> summaries = Fleet.read(again, Topic.RUNS);
        RunSummary summary = summaries.get(summaries.size() - 1);
        assertThat(summary.getCollections()).isEqualTo(19);
        assertThat(summary.getLostEvents()).isEqualTo(1);
        assertThat(summary.getInstance()).isEqualTo("pod-1");
        assertThat(Fleet.read(again, Topic.ALERTS))
                .extracting(Alert::getDurationMs)
                .containsExactly(56.0, 57.0, 58.0, 59.0);
        assertThat(Fleet.read(again, Topic.EVENTS).get(0).getStart().getReprocessed())
                .isTrue();
        assertThat(Fleet.read(live, Topic.EVENTS)).hasSize(liveEvents);
        assertThat(Fleet.read(live, Topic.SCHEMAS)).hasSize(liveSchemas);
        assertThat(Fleet.read(live, Topic.RUNS)).isEmpty();

        Path cut = folder.resolve("cut.avro");
        on(live, "record", "--from", from, "--to", to, "--out", cut).expectExit(0);
        JsonNode offline = Cli.run(folder, "replay", cut, "--config", config, "--format", "json")
                .json();
        offline.get("alerts").forEach(alert -> ((ObjectNode) alert).put("reprocessed", true));
        assertThat(offline.get("alerts"))
                .containsExactlyElementsOf(on(again, "tail", "alerts", "--from-beginning", "--until-end")
                        .expectExit(0)
                        .jsonLines());

        assertThat(on(live, "reprocess", "--to-prefix", again.prefix()).expectOneMessage(1))
                .contains("already holds events");
        assertThat(on(live, "reprocess", "--to-prefix", live.prefix()).expectOneMessage(2))
                .contains("live prefix");
    }

    @Test
    void recordAndReplayRoundTripATopic(Connection first) throws Exception {
        publishRun(first);
        Connection second = new Connection(first.properties(), "copy-" + first.prefix());
        Path log = folder.resolve("events.avro");

        on(first, "run", "--until-caught-up").expectExit(0);
        on(first, "record", "--out", log).expectExit(0);
        on(second, "replay", log).expectExit(0);
        on(second, "run", "--until-caught-up").expectExit(0);

        List<Alert> asHistory = Fleet.read(first, Topic.ALERTS);
        assertThat(asHistory).noneMatch(Alert::getReprocessed);
        asHistory.forEach(alert -> alert.setReprocessed(true));
        assertThat(Fleet.read(second, Topic.ALERTS)).hasSize(21).isEqualTo(asHistory);
        List<RunWindow> windows = Fleet.read(second, Topic.WINDOWS);
        assertThat(windows).hasSize(23).isEqualTo(Fleet.read(first, Topic.WINDOWS));
        assertThat(Fleet.read(second, Topic.RUNS)).isNotEmpty().isEqualTo(Fleet.read(first, Topic.RUNS));
    }

    @Test
    void aRunThatMovedWhenPartitionsWereAddedIsReadInOrder(Connection live) throws Exception {
        Fleet fleet = new Fleet(live, 8);
        fleet.publish(1000);
        Path followed = folder.resolve("followed.avro");
        try (Cli follower = on(live, "record", "--follow", "--out", followed);
                Admin admin = Admin.create(new HashMap<String, Object>(live.properties()))) {
            awaitEvents(followed, 1000);
            admin.createPartitions(Map.of(live.name(Topic.EVENTS), NewPartitions.increaseTo(5)))
                    .all()
                    .get();
            await().until(() -> {
                try (TopicScan scan = new TopicScan(live, List.of(Topic.EVENTS))) {
                    return scan.ends().size() == 5;
                }
            });
            fleet.publish(1000);

            Connection again = new Connection(live.properties(), "again-" + live.prefix());
            on(live, "reprocess", "--to-prefix", again.prefix()).expectExit(0);
            fleet.assertWindowsHoldEveryCollection(again);

            awaitEvents(followed, 2000);
            follower.terminate().expectExit(0);
        }
        assertThat(eventsIn(followed).stream()
                        .collect(groupingBy(Event::getRun, mapping(Event::getSequence, toList())))
                        .values())
                .allSatisfy(sequences -> assertThat(sequences).isSorted().doesNotHaveDuplicates());
    }

    private static void awaitEvents(Path log, int count) {
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> eventsIn(log).size() == count);
    }

    private static List<Event> eventsIn(Path log) throws Exception {
        List<Event> events = new ArrayList<>();
        EventLogReader.read(new ByteArrayInputStream(Files.readAllBytes(log)), "log", events::add);
        return events;
    }

    /** At second N a collection pauses for N ms. One is lost, and all others are sent twice. */
    private static void publishRun(Connection kafka) {
        RunEvents run = new RunEvents("run-1", "shop", "hotspot");
        try (FilePublisher publisher = new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS))) {
            for (long second = 0; second <= 220; second++) {
                Event event = run.next((BEGIN.getEpochSecond() + second) * 1_000_000_000);
                if (second == 0) {
                    event.setStart(RunStart.newBuilder().setInstance("pod-1").build());
                } else {
                    event.setCollection(GcCollection.newBuilder()
                            .setKind(GcKind.young)
                            .setBlocking(true)
                            .setDurationNs(second * 1_000_000)
                            .setPauseNs(second * 1_000_000)
                            .build());
                }
                if (second != LOST_SECOND) {
                    publisher.accept(event);
                    publisher.accept(event);
                }
            }
            publisher.flush();
        }
    }

    private Cli on(Connection kafka, Object... args) throws Exception {
        Stream<Object> where = Stream.of("--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix());
        return Cli.start(folder, Stream.concat(Stream.of(args), where).toArray());
    }
}
