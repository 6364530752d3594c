package io.heapflux.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Another reader of GC logs, as a whole process: with its own jars, Parallel GC and Java's default heap. */
enum Peer {
    GCVIEWER("GCViewer", "com.tagtraum.perf.gcviewer.GCViewer", "gcviewer"),
    GCTOOLKIT("GCToolKit", GcToolKitPauses.class.getName(), "gctoolkit|vertx|netty|jackson-core|bench.classes");

    private static final Pattern PAUSE_COUNT = Pattern.compile("(?m)^pauseCount; *(?<count>\\d+)");

    /** A peer that fails has found no pause. */
    record Reading(long pauses, double seconds) {}

    final String label;
    private final String mainClass;
    private final String jars;

    Peer(String label, String mainClass, String jars) {
        this.label = label;
        this.mainClass = mainClass;
        this.jars = jars;
    }

    /** Returns null if it was stopped at the limit. */
    @Nullable
    Reading read(Path log, double limitSeconds, boolean logs) throws IOException, InterruptedException {
        Path summary = Files.createTempFile("heapflux-bench-", ".csv");
        Path logging = InputFiles.cached("no-logging.properties", file -> Files.writeString(file, ".level=OFF\n"));
        ProcessBuilder command = Commands.java(
                        "-XX:+UseParallelGC",
                        "-Djava.awt.headless=true",
                        "-Djava.util.logging.config.file="
                                + (logs
                                        ? Path.of(System.getProperty("java.home"), "conf", "logging.properties")
                                        : logging),
                        "-cp",
                        classPath(),
                        mainClass,
                        log,
                        summary)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        Process process = command.start();
        try {
            if (!process.waitFor((long) (limitSeconds * 1000), TimeUnit.MILLISECONDS)) {
                return null;
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            Matcher count = PAUSE_COUNT.matcher(Files.readString(summary));
            return new Reading(count.find() ? Long.parseLong(count.group("count")) : 0, seconds);
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(summary);
        }
    }

    private String classPath() {
        return Arrays.stream(Commands.CLASSPATH.split(File.pathSeparator, -1))
                .filter(Pattern.compile(jars).asPredicate())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
