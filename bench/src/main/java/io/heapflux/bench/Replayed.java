package io.heapflux.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code heapflux replay --format json} found in a log that it understood, and how long it took. */
record Replayed(long pauses, double seconds) {
    static final String HEAP = "-Xmx128m";

    static Replayed of(Path log) throws IOException, InterruptedException {
        Path result = Files.createTempFile("heapflux-bench-", ".json");
        try {
            long start = System.nanoTime();
            Commands.output(
                    Commands.heapflux(HEAP, "replay", log, "--format", "json").redirectOutput(result.toFile()));
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Replayed(pausesIn(result, log), seconds);
        } finally {
            Files.delete(result);
        }
    }

    /** Streams the result, whose alerts can be several times the log. */
    private static long pausesIn(Path result, Path log) throws IOException {
        long pauses = 0;
        long unrecognised = -1;
        try (JsonParser json = new JsonFactory().createParser(result.toFile())) {
            while (json.nextToken() != null) {
                if (!json.currentToken().isNumeric()) {
                    continue;
                }
                if ("unrecognisedLines".equals(json.currentName())) {
                    unrecognised = json.getLongValue();
                } else if ("count".equals(json.currentName())
                        && json.getParsingContext().pathAsPointer().toString().matches("/runs/\\d+/pauses/count")) {
                    pauses += json.getLongValue();
                }
            }
        }
        if (unrecognised != 0 || pauses < Files.size(log) / 100_000) {
            throw new IllegalStateException(
                    log + " gave " + pauses + " pauses and " + unrecognised + " unrecognised lines");
        }
        return pauses;
    }
}
