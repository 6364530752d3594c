package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.broker.EmbeddedBroker;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class CollectIT {
    private static final List<String> COLLECTORS = List.of("Serial", "Parallel", "G1", "Z");
    private static final String SECRET = WatchedJvm.SECRET;
    private static final String HEADER = "[0.004s][info][gc] Using Serial\n";

    @TempDir
    Path folder;

    @Test
    void runningJvmsAreCountedExactlyThroughRotationAndAKilledCollector(Connection kafka) throws Exception {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        Map<String, WatchedJvm> jvms = new LinkedHashMap<>();
        Cli collector = collect(kafka, logs + "/*.log");
        try {
            for (String name : COLLECTORS) {
                String log = logs.resolve(name + ".log") + ":uptime,level,tags:filecount=50,filesize="
                        + (name.equals("Z") ? "64k" : "8k");
                jvms.put(
                        name,
                        new WatchedJvm(
                                folder,
                                "-XX:+Use" + name + "GC",
                                "-Xms512m",
                                "-Xmx512m",
                                "-Xmn2m",
                                "-Xlog:disable",
                                "-Xlog:gc*:file=" + log));
            }
            for (WatchedJvm jvm : jvms.values()) {
                jvm.order("stir");
            }
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> services(events(kafka)).containsAll(COLLECTORS));
            collector.close();
            for (String name : COLLECTORS) {
                jvms.get(name).order("stir");
            }
            collector = collect(kafka, logs + "/*.log");
            Map<String, Long> counted = new HashMap<>();
            for (String name : COLLECTORS) {
                counted.put(name, jvms.get(name).order("stir"));
                jvms.get(name).exit();
            }
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> events(kafka).stream()
                                    .filter(event -> event.hasNonNull("end"))
                                    .count()
                            >= COLLECTORS.size());
            collector.terminate().expectExit(0);

            assertThat(runs(kafka)).hasSameSizeAs(COLLECTORS).allSatisfy(run -> {
                assertThat(run.get("collections").longValue())
                        .isEqualTo(counted.get(run.get("service").asText()))
                        .isGreaterThan(5);
                assertThat(run.get("lostEvents").longValue()).isZero();
                assertThat(run.at("/labels/zone").asText()).isEqualTo("a");
            });
            assertThat(logs.resolve("G1.log.01")).exists();
            assertThat(events(kafka).toString()).doesNotContain(SECRET, folder.toString());
        } finally {
            collector.close();
            jvms.values().forEach(WatchedJvm::close);
        }
    }

    @Test
    void aPipeIsReadWhileKafkaIsDownAndItsBacklogArrivesLater() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String bootstrap = "127.0.0.1:" + port;
        try (Cli collector = Cli.start(folder, "collect", "-", "--bootstrap", bootstrap, "--state-dir", folder)) {
            // Far more than a pipe holds, so this returns only if the collector reads.
            try (Writer pipe = new OutputStreamWriter(collector.in(), UTF_8)) {
                pipe.write(HEADER);
                for (int id = 0; id < 5000; id++) {
                    pipe.write("password " + SECRET + "\n[" + (id + 1) + ".000s][info][gc] GC(" + id
                            + ") Pause Young (Allocation Failure) 9M->1M(20M) 2.000ms\n");
                }
            }
            try (EmbeddedBroker broker = EmbeddedBroker.start(port, folder.resolve("broker"))) {
                collector.expectExit(0);
                Connection kafka = Connection.open(broker.bootstrap(), Topic.DEFAULT_PREFIX, 1);

                assertThat(events(kafka))
                        .hasSize(5001)
                        .noneMatch(event -> event.toString().contains(SECRET));
            }
        }
    }

    private Cli collect(Connection kafka, String glob) throws IOException {
        return Cli.start(
                folder, on(kafka, "collect", glob, "--label", "zone=a", "--state-dir", folder.resolve("state")));
    }

    private List<JsonNode> events(Connection kafka) throws Exception {
        return Cli.run(folder, on(kafka, "tail", "events", "--from-beginning", "--until-end"))
                .jsonLines();
    }

    private Collection<JsonNode> runs(Connection kafka) throws Exception {
        Cli.run(folder, on(kafka, "run", "--until-caught-up"));
        Map<String, JsonNode> last = new HashMap<>();
        Cli.run(folder, on(kafka, "tail", "runs", "--from-beginning", "--until-end"))
                .jsonLines()
                .forEach(run -> last.put(run.get("run").asText(), run));
        return last.values();
    }

    private static List<String> services(List<JsonNode> events) {
        return events.stream().map(event -> event.get("service").asText()).toList();
    }

    private static Object[] on(Connection kafka, Object... args) {
        return Stream.concat(
                        Stream.of(args),
                        Stream.of("--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix()))
                .toArray();
    }
}
