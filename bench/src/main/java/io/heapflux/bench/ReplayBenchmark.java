package io.heapflux.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code heapflux replay} in a 128 MB heap against GCViewer's summary export, each as a whole process. */
final class ReplayBenchmark {
    private static final int ROUNDS = 5;
    private static final String HEAP = "-Xmx128m";
    private static final Pattern PAUSE_COUNT = Pattern.compile("(?m)^pauseCount; *(?<count>\\d+)");

    private ReplayBenchmark() {}

    static void run(Scorecard card) throws Exception {
        card.atLeast("vsGcViewer", "100 MB: times as fast as GCViewer", compare(card, "100 MB", 100_000_000), 3);
        card.figure("vsGcViewerSmall", "300 KB: times as fast as GCViewer", compare(card, "300 KB", 300_000));
    }

    private static Samples compare(Scorecard card, String size, long bytes) throws Exception {
        Path log = G1Log.ofSize(bytes);
        Path summary = log.resolveSibling("gcviewer.csv");
        ProcessBuilder replay = Commands.heapflux(HEAP, "replay", log, "--format", "json");
        ProcessBuilder gcViewer = Commands.java(
                "-Djava.awt.headless=true", "-cp", gcViewerJar(), "com.tagtraum.perf.gcviewer.GCViewer", log, summary);
        Commands.output(gcViewer);
        requireSamePauses(Commands.output(replay), Files.readString(summary));
        Samples ours = new Samples();
        Samples theirs = new Samples();
        for (int round = 0; round < ROUNDS; round++) {
            ours.time(() -> Commands.output(replay));
            theirs.time(() -> Commands.output(gcViewer));
        }
        String key = size.replace(" ", "");
        card.figure("replaySeconds" + key, size + ": heapflux replay, seconds", ours);
        card.figure("gcViewerSeconds" + key, size + ": GCViewer 1.36, seconds", theirs);
        return theirs.over(ours);
    }

    private static String gcViewerJar() {
        return Arrays.stream(Commands.CLASSPATH.split(File.pathSeparator, -1))
                .filter(entry -> entry.contains("gcviewer"))
                .findFirst()
                .orElseThrow();
    }

    private static void requireSamePauses(String json, String summary) throws IOException {
        long ours = new ObjectMapper().readTree(json).at("/runs/0/pauses/count").longValue();
        Matcher theirs = PAUSE_COUNT.matcher(summary);
        if (!theirs.find() || Long.parseLong(theirs.group("count")) != ours) {
            throw new IllegalStateException("heapflux found " + ours + " pauses, and GCViewer did not:\n" + summary);
        }
    }
}
