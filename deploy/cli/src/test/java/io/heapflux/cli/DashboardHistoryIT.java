package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.http.Pages.Page;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.web.Dashboard;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.RecordEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The results are written with the times at which a job would have written them, which a real job cannot do. */
@ExtendWith(SharedBroker.class)
class DashboardHistoryIT {
    private static final long HOUR_MS = 3_600_000;

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // A record that is not stored fails the assertions.
    void opensLastNightsIncidentBehindAllThatCameSince(Connection kafka) throws Exception {
        long nowMs = System.currentTimeMillis();
        long startMs = (nowMs - 14 * HOUR_MS) / 10_000 * 10_000;
        long pauseMs = startMs + HOUR_MS;
        try (var producer = new KafkaProducer<>(
                new HashMap<String, Object>(kafka.properties()), new StringSerializer(), new ByteArraySerializer())) {
            RecordEncoder encoder = new RecordEncoder();
            Replay replay = new Replay(results -> {
                results.windows()
                        .forEach(window -> producer.send(new ProducerRecord<>(
                                kafka.name(Topic.WINDOWS),
                                null,
                                window.getEndMs(),
                                window.getRun(),
                                encoder.encode(window))));
                results.summaries()
                        .forEach(run -> producer.send(new ProducerRecord<>(
                                kafka.name(Topic.RUNS), null, run.getEndMs(), run.getRun(), encoder.encode(run))));
                results.alerts()
                        .forEach(alert -> producer.send(new ProducerRecord<>(
                                kafka.name(Topic.ALERTS),
                                null,
                                alert.getTimeMs(),
                                alert.getRun(),
                                encoder.encode(alert))));
            });
            new PlantedRun("shop", "killed", startMs, false, replay)
                    .calm(3599)
                    .pause(777)
                    .calm(3600);
            replay.finish();
            // Several steps of reading, and none of it is a record of the job's.
            for (int i = 0; i < 120_000; i++) {
                Topic<?> topic = i % 4 == 0 ? Topic.WINDOWS : Topic.RUNS;
                producer.send(new ProducerRecord<>(kafka.name(topic), "other-" + i % 50, new byte[] {1}));
            }
        }

        try (Dashboard dashboard = new Dashboard()) {
            dashboard.start(kafka);
            JsonNode run = whenRead(
                    dashboard, "run", Map.of("id", "killed-id", "from", pauseMs - 55_000, "to", pauseMs + 55_000));
            assertThat(run.at("/timeline/startMs")).hasSize(12);
            assertThat(run.at("/timeline/startMs/6").asLong()).isEqualTo(pauseMs);
            assertThat(run.at("/timeline/pauseMax/6").asDouble()).isEqualTo(777);
            assertThat(run.at("/alerts/0/timeMs").asLong()).isEqualTo(pauseMs);
            assertThat(run.at("/summary/collections").asLong()).isEqualTo(7200);

            JsonNode whole = whenRead(dashboard, "run", Map.of("id", "killed-id"));
            assertThat(whole.at("/timeline/startMs")).hasSize(721);

            JsonNode night = whenRead(dashboard, "incidents", Map.of("from", startMs, "to", startMs + 2 * HOUR_MS));
            assertThat(night.at("/incidents/total").asInt()).isEqualTo(1);
            assertThat(night.at("/incidents/items/0/active").asBoolean(true)).isFalse();

            assertThat(dashboard
                            .get("/api/run", Map.of("from", List.of("yesterday")))
                            .status())
                    .isEqualTo(400);
            assertThat(dashboard.get(
                            "/assets/../../../../META-INF/services/org.slf4j.spi.SLF4JServiceProvider", Map.of()))
                    .isNull();
        }
    }

    private static JsonNode whenRead(Dashboard dashboard, String view, Map<String, Object> parameters) {
        Map<String, List<String>> query = new HashMap<>();
        parameters.forEach((name, value) -> query.put(name, List.of(value.toString())));
        return await().atMost(Duration.ofSeconds(40))
                .until(
                        () -> {
                            Page page = dashboard.get("/api/" + view, query);
                            return Cli.JSON.readTree(page.body().array());
                        },
                        data -> !data.get("loading").asBoolean());
    }
}
