package io.heapflux.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code heapflux replay} as a whole process in a 128 MB heap, on each format, beside the peers that read it. */
final class ReadersBenchmark {
    private static final long SMALL = 300_000;
    private static final long LARGE = 100_000_000;
    private static final int ROUNDS = 3;
    private static final double SMALL_LIMIT_SECONDS = 20;
    private static final double LARGE_LIMIT_SECONDS = 300;

    /** A peer that counts otherwise is still a rival. GCViewer finds a third, as it takes a ZGC cycle for one pause. */
    private static final double LEAST_SHARE_OF_PAUSES = 0.3;

    private interface Format {
        Path ofSize(long bytes) throws IOException, InterruptedException;
    }

    private ReadersBenchmark() {}

    static void run(Scorecard card) throws Exception {
        for (Map.Entry<String, Format> format : formats().entrySet()) {
            System.err.println(format.getKey() + "...");
            race(card, format.getKey(), format.getValue());
        }
    }

    /** Small and huge logs, and the output that has every alert. */
    static void runSizes(Scorecard card) throws Exception {
        for (Map.Entry<String, Format> format : formats().entrySet()) {
            String name = format.getKey();
            card.figure(
                    name + "SmallSeconds",
                    name + ", 300 KB: seconds",
                    seconds(format.getValue().ofSize(SMALL), ROUNDS));
            Path large = format.getValue().ofSize(LARGE);
            card.figure(
                    name + "JsonMbPerSecond",
                    name + ", 100 MB to JSON: MB/s",
                    rate(large, Samples.of(Replayed.of(large).seconds())));
            Path huge = format.getValue().ofSize(10 * LARGE);
            try {
                card.figure(name + "HugeMbPerSecond", name + ", 1 GB: MB/s", rate(huge, seconds(huge, 1)));
            } finally {
                Files.delete(huge);
            }
        }
    }

    /** The peers take many seconds, so each runs once, between two of our rounds, and only while it is ahead. */
    private static void race(Scorecard card, String name, Format format) throws Exception {
        Map<Peer, Double> rivals = rivals(card, name, format.ofSize(SMALL));
        Path log = format.ofSize(LARGE);
        long pauses = rivals.isEmpty() ? 0 : Replayed.of(log).pauses();
        Samples ours = seconds(log, ROUNDS - rivals.size());
        double best = LARGE_LIMIT_SECONDS;
        for (Map.Entry<Peer, Double> rival : rivals.entrySet()) {
            Peer peer = rival.getKey();
            Peer.Reading reading = peer.read(log, best, false);
            if (reading != null) {
                if (Math.abs((double) reading.pauses() / pauses - rival.getValue()) > 0.01) {
                    throw new IllegalStateException(log + " has " + pauses + " pauses, but " + peer + ": " + reading);
                }
                best = Math.min(best, reading.seconds());
                card.figure(
                        name + peer.label + "Seconds",
                        name + ": " + peer.label + ", seconds",
                        Samples.of(reading.seconds()));
            }
            ours.values().addAll(seconds(log, 1).values());
        }
        card.atLeast(name + "MbPerSecond", name + ": MB/s", rate(log, ours), 40);
        if (!rivals.isEmpty()) {
            double theirs = best;
            card.atLeast(name + "VsPeers", name + ": times the faster peer", ours.map(each -> theirs / each), 3);
        }
    }

    /** Returns the peers that read a log, with their share of our pauses. If any does, one must agree exactly. */
    private static Map<Peer, Double> rivals(Scorecard card, String name, Path log) throws Exception {
        long pauses = Replayed.of(log).pauses();
        Map<Peer, Double> rivals = new EnumMap<>(Peer.class);
        for (Peer peer : Peer.values()) {
            Peer.Reading reading = peer.read(log, SMALL_LIMIT_SECONDS, false);
            double share = reading == null ? 0 : (double) reading.pauses() / pauses;
            boolean reads = share >= LEAST_SHARE_OF_PAUSES;
            card.figure(
                    name + peer.label + "Pauses",
                    name + ": " + peer.label + (reads ? "" : " fails") + ", share of pauses",
                    Samples.of(share));
            if (reads) {
                rivals.put(peer, share);
            }
        }
        if (!rivals.isEmpty() && !rivals.containsValue(1.0)) {
            throw new IllegalStateException("no peer finds the " + pauses + " pauses of " + log + ": " + rivals);
        }
        return rivals;
    }

    private static Map<String, Format> formats() {
        Map<String, Format> formats = new LinkedHashMap<>();
        for (LongLog log : LongLog.values()) {
            formats.put(log.label(), log::ofSize);
        }
        formats.put("jfr", ReadersBenchmark::recording);
        return formats;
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

    private static Samples rate(Path log, Samples seconds) throws IOException {
        double megabytes = Files.size(log) / 1e6;
        return seconds.map(each -> megabytes / each);
    }

    private static Samples seconds(Path log, int rounds) throws Exception {
        Samples seconds = new Samples();
        for (int round = 0; round < rounds; round++) {
            seconds.time(() -> Commands.output(Commands.heapflux(Replayed.HEAP, "replay", log)));
        }
        return seconds;
    }
}
