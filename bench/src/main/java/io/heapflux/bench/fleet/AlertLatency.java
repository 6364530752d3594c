package io.heapflux.bench.fleet;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import java.time.Duration;
import java.util.List;

/** The time from publishing a long GC to reading its alert, with one warm worker under a steady load. */
final class AlertLatency {
    private static final Duration WARM_UP = Duration.ofSeconds(15);
    private static final Duration PERIOD = Duration.ofSeconds(30);

    private AlertLatency() {}

    static void measure(Site site, RealEvents events, Scorecard card) throws Exception {
        Worker worker = site.startWorker();
        Wait.until("the worker to serve", worker::isServing);
        try (AlertProbe probe = new AlertProbe(site, events)) {
            probe.watch(WARM_UP);
            List<Double> millis = probe.watch(PERIOD).stream()
                    .map(seen -> (seen.readNanos() - seen.publishedNanos()) / 1e6)
                    .sorted()
                    .toList();
            double p99 = millis.get((int) Math.ceil(millis.size() * 0.99) - 1);
            card.figure(
                    "alerts",
                    "long GCs timed at " + AlertProbe.EVENTS_PER_SECOND + " events/s",
                    Samples.of(millis.size()));
            card.figure("alertMs", "ms from publishing one to reading its alert", new Samples(millis));
            card.atMost("alertP99Ms", "their 99th percentile", Samples.of(p99), 500);
        }
    }
}
