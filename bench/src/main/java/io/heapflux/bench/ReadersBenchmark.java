package io.heapflux.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** {@code heapflux replay} as a whole process in a 128 MB heap, on each format at three sizes. */
final class ReadersBenchmark {
    private static final long SMALL = 300_000;
    private static final long LARGE = 100_000_000;
    private static final int ROUNDS = 3;
    private static final String HEAP = "-Xmx128m";

    private interface Format {
        Path ofSize(long bytes) throws IOException, InterruptedException;
    }

    private ReadersBenchmark() {}

    static void run(Scorecard card) throws Exception {
        Map<String, Format> formats = new LinkedHashMap<>();
        formats.put("jfr", ReadersBenchmark::recording);
        for (LongLog log : LongLog.values()) {
            formats.put(log.name().toLowerCase(Locale.ROOT), log::ofSize);
        }
        for (Map.Entry<String, Format> format : formats.entrySet()) {
            String name = format.getKey();
            Path large = format.getValue().ofSize(LARGE);
            card.figure(
                    name + "SmallSeconds",
                    name + ", 300 KB: seconds",
                    seconds(format.getValue().ofSize(SMALL), ROUNDS));
            card.atLeast(name + "MbPerSecond", name + ", 100 MB: MB/s", rate(large, ROUNDS), 40);
            card.figure(name + "JsonMbPerSecond", name + ", 100 MB to JSON: MB/s", rateAsJson(large));
            Path huge = format.getValue().ofSize(10 * LARGE);
            try {
                card.figure(name + "HugeMbPerSecond", name + ", 1 GB: MB/s", rate(huge, 1));
            } finally {
                Files.delete(huge);
            }
        }
        IdleSidecar.measure(card);
    }

    /** A JVM takes too long to record a gigabyte, so that is a shorter recording ten times over. */
    private static Path recording(long bytes) throws IOException, InterruptedException {
        Path recorded = G1Log.recordingOfSize(Math.min(bytes, LARGE));
        return bytes <= LARGE
                ? recorded
                : InputFiles.cached("repeated.jfr", file -> {
                    try (OutputStream out = Files.newOutputStream(file)) {
                        for (long copy = 0; copy < bytes / LARGE; copy++) {
                            Files.copy(recorded, out);
                        }
                    }
                });
    }

    private static Samples rate(Path log, int rounds) throws Exception {
        return inMbPerSecond(log, seconds(log, rounds));
    }

    private static Samples inMbPerSecond(Path log, Samples seconds) throws IOException {
        double megabytes = Files.size(log) / 1e6;
        return seconds.map(each -> megabytes / each);
    }

    private static Samples seconds(Path log, int rounds) throws Exception {
        Samples seconds = new Samples();
        for (int round = 0; round < rounds; round++) {
            seconds.time(() -> Commands.output(Commands.heapflux(HEAP, "replay", log)));
        }
        return seconds;
    }

    /** JSON has every alert, so this also times the printing of those. */
    private static Samples rateAsJson(Path log) throws Exception {
        Samples seconds = new Samples();
        Path result = log.resolveSibling("replay.json");
        seconds.time(() -> Commands.output(
                Commands.heapflux(HEAP, "replay", log, "--format", "json").redirectOutput(result.toFile())));
        requireUnderstood(log, result);
        Files.delete(result);
        return inMbPerSecond(log, seconds);
    }

    /** Streams the result, whose alerts can be several times the log. */
    private static void requireUnderstood(Path log, Path result) throws IOException {
        long collections = 0;
        long unrecognised = -1;
        try (JsonParser json = new JsonFactory().createParser(result.toFile())) {
            while (json.nextToken() != null) {
                if (json.currentToken().isNumeric() && "unrecognisedLines".equals(json.currentName())) {
                    unrecognised = json.getLongValue();
                } else if (json.currentToken().isNumeric() && "collections".equals(json.currentName())) {
                    collections = Math.max(collections, json.getLongValue());
                }
            }
        }
        if (unrecognised != 0 || collections < Files.size(log) / 100_000) {
            throw new IllegalStateException(
                    log + " gave " + collections + " collections and " + unrecognised + " unrecognised lines");
        }
    }
}
