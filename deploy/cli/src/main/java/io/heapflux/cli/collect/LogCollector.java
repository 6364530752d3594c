package io.heapflux.cli.collect;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.follow.Delivery;
import io.heapflux.readers.follow.FileFollower;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Collects from log files. While Kafka is down the files hold the backlog. */
public final class LogCollector {
    static final Duration POLL_EVERY = Duration.ofMillis(250);
    /** A sidecar is stopped together with its application, whose last lines it should still take. */
    private static final Duration LAST_READ = Duration.ofSeconds(5);

    private LogCollector() {}

    public static void run(List<String> globs, ReadOptions options, StateFolder state, Uplink uplink, StopSignal stop)
            throws IOException, InterruptedException {
        String topicId;
        while ((topicId = uplink.topicId()) == null) {
            if (stop.await(Duration.ofMillis(50))) {
                uplink.check();
                return;
            }
        }
        Notes notes = new Notes();
        Delivery delivery = events -> {
            events.forEach(HostName::fillIn);
            uplink.deliver(events);
        };
        try (FileFollower follower =
                new FileFollower(globs, options, state.create(topicId, options), delivery, notes.findings())) {
            boolean more;
            do {
                more = follower.poll(System.nanoTime());
                notes.tellNew();
            } while (!stop.await(more ? Duration.ZERO : POLL_EVERY));
            long deadline = System.nanoTime() + LAST_READ.toNanos();
            do {
                more = follower.poll(System.nanoTime());
            } while (more && System.nanoTime() - deadline < 0);
            if (!more) {
                follower.settle();
            }
            notes.tellNew();
        }
    }
}
