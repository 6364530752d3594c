package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.AttachedJvm;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@ExtendWith(SharedBroker.class)
class AttachIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final List<AutoCloseable> started = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void killProcesses() throws Exception {
        for (AutoCloseable process : started) {
            process.close();
        }
    }

    /** The JVMs run side by side, since most of the time goes in waiting for their flushes. */
    @Test
    void theRunsTopicHasEachJvmsOwnCount(Connection kafka) throws Exception {
        WatchedJvm g1 = jvm("-XX:+UseG1GC", "-Xms256m", "-Xmx256m", "-Xmn64m");
        WatchedJvm zgc = jvm("-XX:+UseZGC", "-Xms768m", "-Xmx768m");
        WatchedJvm parallel = jvm("-XX:+UseParallelGC", "-Xms128m", "-Xmx128m", "-Xmn64m");
        Cli killed = collect(kafka, g1, "restarted");
        Cli ofExiting = collect(kafka, zgc, "exits");
        Cli ofExhausted = collect(kafka, parallel, "exhausted");
        awaitAttached(killed, ofExiting, ofExhausted);
        assertThat(List.of(g1.order("count"), zgc.order("count"), parallel.order("count")))
                .containsOnly(0L);

        Map<String, Long> counts = new HashMap<>();
        long beforeKill = g1.order("churn");
        counts.put("exits", zgc.order("churn"));
        zgc.exit();
        parallel.order("exhaust");
        counts.put("exhausted", parallel.order("churn"));
        awaitCollections(kafka, "restarted", beforeKill);
        killed.close();
        g1.order("churn");
        Cli restarted = collect(kafka, g1, "restarted");
        awaitCollections(kafka, "exhausted", counts.get("exhausted"));
        parallel.close();
        awaitAttached(restarted);
        counts.put("restarted", g1.order("churn"));
        assertThat(repositories()).contains("jdk.GarbageCollection").doesNotContain(WatchedJvm.SECRET);
        for (Cli collector : List.of(restarted.terminate(), ofExiting, ofExhausted)) {
            collector.expectExit(0);
        }

        assertThat(recordingsOf(g1)).contains("No available recordings");
        on(kafka, "run", "--until-caught-up").expectExit(0);
        Map<String, JsonNode> runs = new HashMap<>();
        on(kafka, "tail", "runs", "--from-beginning", "--until-end")
                .expectExit(0)
                .jsonLines()
                .forEach(run -> runs.put(run.get("run").asText(), run));
        assertThat(runs.values()).hasSize(3).allSatisfy(run -> {
            assertThat(run.get("collections").longValue())
                    .isEqualTo(counts.get(run.get("service").asText()))
                    .isGreaterThanOrEqualTo(4);
            assertThat(run.get("lostEvents").longValue()).isZero();
        });
        List<Event> events = Fleet.read(kafka, Topic.EVENTS);
        assertThat(events.toString()).doesNotContain(WatchedJvm.SECRET, "WatchedJvm", folder.toString());
        assertThat(events).filteredOn(event -> event.getEnd() != null).hasSize(3);
        assertThat(events)
                .filteredOn(event -> event.getStart() != null)
                .noneMatch(event -> event.getStart().getImported());
    }

    @Test
    void whatAKilledJvmHadNotFlushedCountsAsLost() throws Exception {
        WatchedJvm jvm = jvm("-XX:+UseSerialGC", "-Xms128m", "-Xmx128m", "-Xmn64m");
        List<Event> events = new CopyOnWriteArrayList<>();
        AtomicLong count = new AtomicLong();
        Consumer<String> churnAndKill = message -> {
            if (count.get() == 0) {
                count.set(assertDoesNotThrow(() -> jvm.order("stir")));
                jvm.close();
            }
        };

        AttachedJvm.collect(
                jvm.pid(),
                new ReadOptions(null, null, Map.of(), null),
                new AttachedJvm.Outlet(events::add, () -> true, churnAndKill),
                () -> false);

        long lost = events.get(events.size() - 1).getSequence() + 1 - events.size();
        long sent =
                events.stream().filter(event -> event.getCollection() != null).count();
        assertThat(sent + lost).isEqualTo(count.get()).isGreaterThanOrEqualTo(4);
    }

    @Test
    void aProcessThatIsNoJvmIsRefusedAndLives(Connection kafka) throws Exception {
        Process other = new ProcessBuilder("sleep", "120").start();
        started.add(other::destroyForcibly);

        assertThat(on(kafka, "collect", "--pid", other.pid()).expectOneMessage(1))
                .contains("is not a HotSpot JVM");
        assertThat(other.isAlive()).isTrue();
    }

    private WatchedJvm jvm(String... flags) throws Exception {
        WatchedJvm jvm = new WatchedJvm(Files.createDirectories(folder.resolve("jvms")), flags);
        started.add(jvm);
        return jvm;
    }

    private Cli collect(Connection kafka, WatchedJvm jvm, String service) throws IOException {
        return on(kafka, "collect", "--pid", jvm.pid(), "--service", service);
    }

    private Cli on(Connection kafka, Object... args) throws IOException {
        Stream<Object> where = Stream.of("--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix());
        Cli cli = Cli.start(folder, Stream.concat(Stream.of(args), where).toArray());
        started.add(cli);
        return cli;
    }

    private static void awaitAttached(Cli... collectors) {
        for (Cli collector : collectors) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(collector.err()).contains("attached to"));
        }
    }

    private static void awaitCollections(Connection kafka, String service, long count) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Fleet.read(kafka, Topic.EVENTS))
                        .filteredOn(event -> event.getService().equals(service) && event.getCollection() != null)
                        .hasSize((int) count));
    }

    private String repositories() throws IOException {
        StringBuilder content = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve("jvms"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                content.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return content.toString();
    }

    private static String recordingsOf(WatchedJvm jvm) throws IOException {
        String jcmd = Path.of(Cli.JAVA).resolveSibling("jcmd").toString();
        Process check = new ProcessBuilder(jcmd, Long.toString(jvm.pid()), "JFR.check").start();
        return new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
