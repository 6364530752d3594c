package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.notify.MockReceiver;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class PrometheusIT {
    private static final String SERVICE = "shop \"ä\"} 1\n# \\ <b>";

    /** All in one window, which stays open, so each round revises what the one before has counted. */
    private final long timeNs = System.currentTimeMillis() * 1_000_000;

    private final List<RunEvents> runs = IntStream.range(0, 12)
            .mapToObj(i -> new RunEvents("run-" + i, SERVICE, "hotspot"))
            .toList();

    @TempDir
    Path folder;

    @Test
    void twoWorkersCountEachPauseOnceThroughARebalance(Connection kafka) throws Exception {
        Path prometheus = Programs.require("prometheus");
        Path promtool = Programs.require("promtool");
        publish(kafka, 400_000);
        try (MockReceiver hook = new MockReceiver();
                Cli first = worker(kafka, hook)) {
            URI firstUrl = HttpIT.urlOf(first);
            eventually(() -> assertThat(scrape(firstUrl)).containsPattern("heapflux_gc_collections_total.* 12\\.0\n"));
            try (Cli second = worker(kafka, hook);
                    Server server = scraper(prometheus, firstUrl, HttpIT.urlOf(second))) {
                eventually(() -> assertThat(query(server, "count(heapflux_live_runs > 0)"))
                        .isEqualTo("2"));
                publish(kafka, 3_000_000_000L);
                eventually(() -> assertThat(List.of(
                                query(server, "count(heapflux_gc_collections_total > 0)"),
                                query(server, "sum(heapflux_gc_collections_total)"),
                                query(server, "sum(heapflux_gc_pause_seconds_count)"),
                                query(server, "round(sum(heapflux_gc_pause_seconds_sum) * 1e4)"),
                                query(
                                        server,
                                        "round(histogram_quantile(0.5, sum by (le) (heapflux_gc_pause_seconds_bucket)) * 1e4)"),
                                query(server, "sum(heapflux_alerts_total{rule='long-gc'})"),
                                query(server, "sum(heapflux_live_runs)")))
                        .containsExactly("2", "24", "24", "360048", "5", "12", "12"));
                assertThat(server.get("/api/v1/label/service/values").get("data"))
                        .map(JsonNode::asText)
                        .containsExactly(SERVICE);
                eventually(() -> assertThat(hook.posts)
                        .filteredOn(post -> post.body().get("rule").asText().equals("long-gc"))
                        .hasSize(1));

                Process check = new ProcessBuilder(promtool.toString(), "check", "metrics")
                        .redirectInput(Files.writeString(folder.resolve("metrics"), scrape(firstUrl))
                                .toFile())
                        .redirectErrorStream(true)
                        .start();
                assertThat(new String(check.getInputStream().readAllBytes(), UTF_8))
                        .isBlank();
                assertThat(check.waitFor()).isZero();
            }
        }
    }

    private Cli worker(Connection kafka, MockReceiver hook) throws IOException {
        return Cli.start(
                folder,
                "run",
                "--bootstrap=" + SharedBroker.bootstrap(kafka),
                "--prefix=" + kafka.prefix(),
                "--config="
                        + Files.writeString(Files.createTempFile(folder, "gc", ".yaml"), "job: {idle-after: 500ms}"),
                "--lanes=1",
                "--http-port=0",
                "--webhook=" + hook.url());
    }

    private Server scraper(Path prometheus, URI first, URI second) throws IOException {
        String config = """
                global: {scrape_interval: 1s}
                scrape_configs:
                  - {job_name: heapflux, static_configs: [{targets: ['%s', '%s']}]}
                """.formatted(first.getAuthority(), second.getAuthority());
        return new Server(prometheus, folder, config, "--storage.tsdb.path=data");
    }

    private void publish(Connection kafka, long pauseNs) {
        try (FilePublisher publisher = new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS))) {
            for (RunEvents run : runs) {
                Event event = run.next(timeNs);
                event.setCollection(GcCollection.newBuilder()
                        .setKind(GcKind.young)
                        .setDurationNs(pauseNs)
                        .setPauseNs(pauseNs)
                        .build());
                publisher.accept(event);
            }
            publisher.flush();
        }
    }

    private static String scrape(URI worker) throws IOException {
        return new String(Server.read(worker + "/metrics"), UTF_8);
    }

    private static String query(Server prometheus, String expression) throws IOException {
        return prometheus
                .get("/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8))
                .at("/data/result/0/value/1")
                .asText();
    }

    /** Prometheus answers 503 until it is ready. */
    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(assertion);
    }
}
