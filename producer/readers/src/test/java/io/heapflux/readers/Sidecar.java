package io.heapflux.readers;

import io.heapflux.readers.follow.FileFollower;
import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A follower on a clock of its own, and a topic that drops repeated numbers as the job does. */
final class Sidecar implements AutoCloseable {
    static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    final Findings findings = new Findings();
    final List<Event> topic = new ArrayList<>();
    int repeats;
    /** Deliveries crash after this many more events. */
    int untilCrash = Integer.MAX_VALUE;

    private final Map<String, Long> highest = new HashMap<>();
    private final Set<String> stored = new HashSet<>();
    private final Path state;
    private final String glob;
    private FileFollower follower;
    private long nowNs;

    Sidecar(Path state, String glob) throws IOException {
        this.state = Files.createDirectories(state);
        this.glob = glob;
        restart();
    }

    /** As after kill -9. */
    void restart() throws IOException {
        close();
        untilCrash = Integer.MAX_VALUE;
        follower = new FileFollower(
                List.of(glob), Replay.DEFAULTS, state, events -> events.forEach(this::store), findings);
    }

    /** Reads all there is, without letting the log fall silent. */
    void catchUp() throws IOException, InterruptedException {
        while (follower.poll(nowNs)) {}
    }

    /** Takes one step, as between two batches that a slow broker has taken. */
    void poll() throws IOException, InterruptedException {
        follower.poll(nowNs);
    }

    void waitForSilence() throws IOException, InterruptedException {
        for (int i = 0; i < 3; i++) {
            nowNs += 1_500_000_000L;
            catchUp();
        }
    }

    /** As on SIGTERM. */
    void stop() throws IOException, InterruptedException {
        catchUp();
        follower.settle();
    }

    Replay received() {
        return new Replay(topic, new InputReport(findings.lines(), findings.unrecognisedLines(), findings.notes()));
    }

    long lostEvents() {
        return highest.values().stream().mapToLong(last -> last + 1).sum() - topic.size();
    }

    void store(Event event) {
        if (untilCrash-- == 0) {
            throw new Crash();
        }
        if (stored.add(event.getRun() + " " + event.getSequence())) {
            highest.merge(event.getRun(), event.getSequence(), Math::max);
            topic.add(event);
        } else {
            repeats++;
        }
    }

    @Override
    public void close() throws IOException {
        if (follower != null) {
            follower.close();
        }
    }
}
