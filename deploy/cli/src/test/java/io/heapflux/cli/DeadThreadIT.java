package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.log.Fatal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.utils.internals.KafkaThread;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

@ExtendWith(SharedBroker.class)
class DeadThreadIT {
    /** Runs a command, and once it works lets a thread of the given kind fail. */
    static final class Failing {
        public static void main(String[] args) {
            Runnable failure = () -> {
                awaitLine();
                if (args[0].equals("logged")) {
                    LoggerFactory.getLogger("library")
                            .warn("Caught it", new IllegalStateException(new OutOfMemoryError()));
                } else if (args[0].equals("full")) {
                    fillTheHeap();
                } else {
                    throw new AssertionError("broken");
                }
            };
            (args[0].equals("kafka") ? KafkaThread.daemon("sender", failure) : new Thread(failure, "reader")).start();
            Heapflux.main(Arrays.copyOfRange(args, 1, args.length));
        }

        static final List<long[]> HELD = new ArrayList<>();

        private static void fillTheHeap() {
            while (HELD.size() < 10_000) {
                HELD.add(new long[8192]);
            }
        }

        private static void awaitLine() {
            new Scanner(System.in, UTF_8).nextLine();
        }
    }

    @TempDir
    Path folder;

    @Test
    void aThreadOfKafkasThatDiesEndsACollector(Connection kafka) throws Exception {
        assertThat(lastWords(kafka, "kafka", "collect", "--state-dir=" + folder, folder + "/*.log"))
                .isEqualTo("heapflux: stopping, because the thread sender died: java.lang.AssertionError: broken");
    }

    @Test
    void aFullHeapEndsAWorker(Connection kafka) throws Exception {
        assertThat(lastWords(kafka, "full", "run", "--lanes=1")).isEqualTo("heapflux: " + Fatal.OUT_OF_MEMORY);
    }

    @Test
    void soDoesALackOfMemoryThatALibraryOnlyLogs(Connection kafka) throws Exception {
        assertThat(lastWords(kafka, "logged", "run", "--lanes=1")).isEqualTo("heapflux: " + Fatal.OUT_OF_MEMORY);
    }

    private String lastWords(Connection kafka, String... args) throws Exception {
        Path tests = Path.of(Failing.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String classPath = System.getProperty("heapflux.jar") + File.pathSeparator + tests;
        List<String> command = new ArrayList<>(List.of(
                Cli.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx96m",
                "-cp",
                classPath,
                Failing.class.getName()));
        command.addAll(List.of(args));
        command.addAll(List.of("--bootstrap=" + SharedBroker.bootstrap(kafka), "--prefix=" + kafka.prefix()));
        Path said = folder.resolve("said.txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(said.toFile())
                .start();
        try {
            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(said).content().contains("Ctrl-C"));
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as(Files.readString(said))
                    .isTrue();
        } finally {
            process.destroyForcibly().onExit().join();
        }
        assertThat(process.exitValue()).isOne();
        List<String> lines = Files.readAllLines(said);
        return lines.get(lines.size() - 1);
    }
}
