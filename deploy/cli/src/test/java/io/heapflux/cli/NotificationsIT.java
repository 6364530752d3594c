package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.notify.Alerts;
import io.heapflux.cli.notify.MockReceiver;
import io.heapflux.cli.notify.Notifier;
import io.heapflux.cli.notify.NotifyOptions;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordEncoder;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@ExtendWith(SharedBroker.class)
class NotificationsIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<Alert> LEAKS = IntStream.range(10, 50)
            .mapToObj(i -> Alerts.opened("r" + i, "leak"))
            .toList();

    @CommandLine.Command
    static final class Run {
        @CommandLine.Mixin
        NotifyOptions options = new NotifyOptions();
    }

    @TempDir
    Path folder;

    @Test
    void alertmanagerGetsOneAlertForFortyInstancesAndAnotherWorkerResolvesIt(Connection kafka) throws Exception {
        write(kafka, LEAKS);
        try (MockReceiver pager = new MockReceiver();
                Server alertmanager = alertmanager(pager)) {
            Notifier first = notifier(kafka, "--alertmanager=" + alertmanager.url());
            try (first) {
                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertThat(alertmanager.get("/api/v2/alerts"))
                                .singleElement()
                                .satisfies(alert -> {
                                    assertThat(alert.at("/labels/alertname").asText())
                                            .isEqualTo("leak");
                                    assertThat(alert.at("/annotations/summary").asText())
                                            .isEqualTo("leak in shop, on 40 instances");
                                }));
                await().atMost(PATIENCE).until(() -> !pager.posts.isEmpty());
            }
            write(kafka, LEAKS.stream().map(Alerts::resolved).toList());
            Notifier second = notifier(kafka, "--alertmanager=" + alertmanager.url());
            try (second) {
                await().atMost(PATIENCE).until(() -> pager.posts.size() > 1);
            }
            assertThat(pager.posts)
                    .map(post -> post.body().get("status").asText())
                    .containsExactly("firing", "resolved");
            assertThat(pager.posts.get(1).body().get("commonLabels"))
                    .isEqualTo(pager.posts.get(0).body().get("commonLabels"));
            assertThat(alertmanager.get("/api/v2/alerts")).isEmpty();
        }
    }

    @Test
    void anOldConditionThatHoldsPagesAndSoDoesTheNextRunThatTurnsCritical(Connection kafka) throws Exception {
        long nowMs = System.currentTimeMillis();
        long thenMs = nowMs - Duration.ofHours(5).toMillis();
        Alert cured = Alerts.at(thenMs, Alerts.critical("cured"));
        write(
                kafka,
                List.of(
                        Alerts.at(thenMs, Alerts.critical("dead")),
                        cured,
                        Alerts.resolved(cured),
                        Alerts.at(thenMs, Alerts.critical("sick"))));
        write(
                kafka,
                Topic.RUNS,
                List.of(Alerts.running("dead", thenMs), Alerts.running("cured", nowMs), Alerts.running("sick", nowMs)),
                RunSummary::getRun);
        try (MockReceiver hook = new MockReceiver();
                MockReceiver pager = new MockReceiver();
                Server alertmanager = alertmanager(pager)) {
            Notifier notifier = notifier(kafka, "--webhook=" + hook.url(), "--alertmanager=" + alertmanager.url());
            try (notifier) {
                await().atMost(PATIENCE).until(() -> !hook.posts.isEmpty() && !pager.posts.isEmpty());
                write(kafka, List.of(Alerts.critical("next")));
                await().atMost(PATIENCE).until(() -> hook.posts.size() > 1 && pager.posts.size() > 1);
            }

            assertThat(hook.posts)
                    .map(post -> post.body().at("/instances/0").asText())
                    .containsExactly("pod-sick", "pod-next");
            assertThat(pager.posts.get(1).body().findValuesAsText("instances"))
                    .containsExactlyInAnyOrder("pod-sick", "pod-next");
        }
    }

    @Test
    void aWorkerThatOnlyCatchesUpStillTellsItsWebhookAndLogsNoSecret(Connection kafka) throws Exception {
        Alert imported = Alerts.fired("old", "long-gc");
        imported.setImported(true);
        write(kafka, List.of(imported, LEAKS.get(0), Alerts.resolved(LEAKS.get(0))));
        try (MockReceiver hook = new MockReceiver(503)) {
            Object[] catchUp = {
                "run",
                "--until-caught-up",
                "--bootstrap=" + SharedBroker.bootstrap(kafka),
                "--prefix=" + kafka.prefix(),
                "--webhook=" + hook.url() + "/secret"
            };
            assertThat(Cli.run(folder, catchUp).err())
                    .contains("cannot notify webhook-1", "503")
                    .doesNotContain("secret");
            List<JsonNode> bodies =
                    hook.posts.stream().map(MockReceiver.Post::body).toList();
            assertThat(bodies).map(body -> body.get("status").asText()).containsExactly("firing", "firing", "resolved");
            assertThat(bodies)
                    .map(body -> body.get("id"))
                    .containsOnly(bodies.get(0).get("id"));
        }
    }

    private Server alertmanager(MockReceiver pager) throws IOException {
        Path program = Programs.require("prometheus-alertmanager", "alertmanager");
        String config = """
                route: {receiver: pager, group_wait: 0s, group_interval: 1s}
                receivers: [{name: pager, webhook_configs: [{url: '%s'}]}]
                """;
        return new Server(
                program, folder, config.formatted(pager.url()), "--storage.path=data", "--cluster.listen-address=");
    }

    static Notifier notifier(Connection kafka, String... options) throws IOException {
        Notifier notifier =
                CommandLine.populateCommand(new Run(), options).options.notifier(new PrometheusRegistry());
        notifier.start(kafka);
        return notifier;
    }

    static void write(Connection kafka, List<Alert> alerts) throws Exception {
        write(kafka, Topic.ALERTS, alerts, Alert::getRun);
    }

    private static <T extends HeapfluxRecord> void write(
            Connection kafka, Topic<T> topic, List<T> records, Function<T, String> runOf) throws Exception {
        RecordEncoder encoder = new RecordEncoder();
        try (var producer = new KafkaProducer<>(
                new HashMap<String, Object>(kafka.properties()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            for (T record : records) {
                producer.send(new ProducerRecord<>(
                                kafka.name(topic), runOf.apply(record).getBytes(UTF_8), encoder.encode(record)))
                        .get();
            }
        }
    }
}
