package io.heapflux.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapflux.cli.io.EventFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code heapflux replay} as a whole process: of G1 logs in a 128 MB heap against GCViewer's summary export, and of an
 * event log against Avro's stock reader.
 */
final class ReplayBenchmark {
    private static final int ROUNDS = 5;
    private static final int SMALL_LOG_ROUNDS = 15;
    private static final int EVENT_LOG_ROUNDS = 3;
    private static final int RUNS = 1000;
    private static final int EVENTS_PER_RUN = 5000;
    private static final double PATIENCE_SECONDS = 120;

    private ReplayBenchmark() {}

    static void run(Scorecard card) throws Exception {
        card.atLeast(
                "vsGcViewer", "100 MB: times as fast as GCViewer", compare(card, "100 MB", 100_000_000, ROUNDS), 6);
        card.atLeast(
                "vsGcViewerSmall",
                "300 KB: times as fast as GCViewer",
                compare(card, "300 KB", 300_000, SMALL_LOG_ROUNDS),
                1);
        card.atLeast("vsStockReader", "event log: rate over that of Avro's reader", compareOnEventLog(card), 0.8);
    }

    private static Samples compareOnEventLog(Scorecard card) throws Exception {
        long events = (long) RUNS * EVENTS_PER_RUN;
        Path log = InputFiles.cached("fleet-" + events + ".avro", ReplayBenchmark::writeEventLog);
        ProcessBuilder replay = Commands.heapflux("", "replay", log, "--format", "json");
        ProcessBuilder stock = Commands.java(
                "-XX:+UseSerialGC", "-Xmn16m", "-cp", Commands.CLASSPATH, StockReader.class.getName(), log);
        List<String> reports = new ArrayList<>();
        List<String> counts = new ArrayList<>();
        Samples ours = new Samples();
        Samples theirs = new Samples();
        for (int round = 0; round < EVENT_LOG_ROUNDS; round++) {
            ours.time(() -> reports.add(Commands.output(replay)));
            theirs.time(() -> counts.add(Commands.output(stock)));
            long folded = eventsIn(reports.remove(0));
            long read = Long.parseLong(counts.remove(0).strip());
            if (folded != events || read != events) {
                throw new IllegalStateException(
                        "of " + events + " events, " + folded + " were folded and " + read + " read");
            }
        }
        card.figure("replayRate", "event log: heapflux replay, thousand events/s", ours.map(s -> events / s / 1000));
        card.figure("stockRate", "event log: Avro's reader, thousand events/s", theirs.map(s -> events / s / 1000));
        return theirs.over(ours);
    }

    private static void writeEventLog(Path file) throws IOException, InterruptedException {
        try (EventFile log = new EventFile(file, false)) {
            new FleetEvents(EVENTS_PER_RUN).emit(RUNS, log);
            log.complete();
        }
    }

    private static long eventsIn(String report) throws IOException {
        return new ObjectMapper()
                .readTree(report)
                .get("runs")
                .valueStream()
                .mapToLong(run -> run.get("events").longValue())
                .sum();
    }

    private static Samples compare(Scorecard card, String size, long bytes, int rounds) throws Exception {
        Path log = G1Log.ofSize(bytes);
        Samples ours = new Samples();
        Samples theirs = new Samples();
        Samples quiet = new Samples();
        // The first round only brings the files into memory.
        for (int round = 0; round <= rounds; round++) {
            Replayed replayed = Replayed.of(log);
            Peer.Reading shipped = requireNonNull(Peer.GCVIEWER.read(log, PATIENCE_SECONDS, true));
            Peer.Reading unlogged = requireNonNull(Peer.GCVIEWER.read(log, PATIENCE_SECONDS, false));
            if (shipped.pauses() != replayed.pauses() || unlogged.pauses() != replayed.pauses()) {
                throw new IllegalStateException(replayed + " differs from " + shipped + " or " + unlogged);
            }
            if (round > 0) {
                ours.values().add(replayed.seconds());
                theirs.values().add(shipped.seconds());
                quiet.values().add(unlogged.seconds());
            }
        }
        String key = size.replace(" ", "");
        card.figure("replaySeconds" + key, size + ": heapflux replay, seconds", ours);
        card.figure("gcViewerSeconds" + key, size + ": GCViewer 1.36, seconds", theirs);
        card.figure("vsQuietGcViewer" + key, size + ": times as fast as GCViewer without its log", quiet.over(ours));
        return theirs.over(ours);
    }
}
