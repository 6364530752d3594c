package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.rig.Wait;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** {@code heapflux demo} to the first figure on its dashboard, against a bare broker to its first commit. */
final class StartBenchmark {
    private static final int ROUNDS = 5;
    private static final Path BUILT =
            Path.of("deploy", "cli", "target", "launcher").toAbsolutePath();

    private StartBenchmark() {}

    private interface Arrival {
        void await(BufferedReader output) throws Exception;
    }

    static void run(Scorecard card) throws Exception {
        Samples demo = new Samples();
        Samples bare = new Samples();
        Samples tuned = new Samples();
        // The first round warms this process's HTTP client and the file cache.
        for (int round = 0; round <= ROUNDS; round++) {
            time(demo, Commands.heapflux("", "demo"), StartBenchmark::awaitFigure);
            timeBroker(bare, "-cp", Commands.CLASSPATH);
            timeBroker(
                    tuned,
                    "-XX:TieredStopAtLevel=1",
                    "-Xshare:on",
                    "-XX:SharedArchiveFile=" + classData(),
                    "-cp",
                    BUILT.resolve("heapflux.jar") + File.pathSeparator + Commands.CLASSPATH);
        }
        card.figure("demoSeconds", "demo to the first figure, seconds", demo.skip(1));
        card.figure("bareBrokerSeconds", "bare broker to its first commit, seconds", bare.skip(1));
        card.figure("tunedBrokerSeconds", "the same with demo's class data and options, seconds", tuned.skip(1));
        card.atMost(
                "vsBareBroker",
                "demo's time over the bare broker's",
                demo.over(bare).skip(1),
                2);
        card.figure(
                "vsTunedBroker",
                "demo's time over the tuned broker's",
                demo.over(tuned).skip(1));
    }

    private static void awaitFigure(BufferedReader output) throws Exception {
        new FleetPage(URI.create(after("heapflux: the dashboard is at ", output) + "/")).awaitFigure();
    }

    private static void timeBroker(Samples samples, String... javaOptions) throws Exception {
        Path folder = Files.createTempDirectory("heapflux-bench-");
        ProcessBuilder broker = Commands.java((Object[]) javaOptions);
        broker.command().add(BareBroker.class.getName());
        broker.command().add(folder.toString());
        try {
            time(samples, broker, output -> after(BareBroker.COMMITTED, output));
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void time(Samples samples, ProcessBuilder command, Arrival arrival) throws Exception {
        long start = System.nanoTime();
        Process process = command.redirectErrorStream(true).start();
        CompletableFuture.delayedExecutor(Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(process::destroyForcibly);
        try {
            arrival.await(process.inputReader(UTF_8));
            samples.values().add(Wait.secondsSince(start));
        } finally {
            // Unlike the process's own method, this leaves its output open for its last words.
            process.toHandle().destroy();
            process.waitFor();
        }
    }

    /** Returns the rest of the first line that starts so. */
    private static String after(String start, BufferedReader output) throws IOException {
        return output.lines()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new IOException("the process ended without printing '" + start + "'"))
                .substring(start.length());
    }

    private static Path classData() throws IOException {
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(BUILT, "*-kafka.jsa")) {
            return archives.iterator().next();
        }
    }
}
