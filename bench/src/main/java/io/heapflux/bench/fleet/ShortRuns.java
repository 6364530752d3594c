package io.heapflux.bench.fleet;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.publisher.FilePublisher;
import java.nio.file.Path;
import java.util.List;

/** Whether a worker's memory stays flat while 500,000 short runs pass through it. */
final class ShortRuns {
    /** Enough to fill the tombstones of all partitions, which are bounded but not free. */
    private static final int EARLY_RUNS = 200_000;

    private static final int ALL_RUNS = 500_000;
    /** Equal stretches leave the same mix of tombstones behind, and an evicted run's is the larger kind. */
    private static final int STRETCH_RUNS = 100_000;

    private static final int RUNS_AT_A_TIME = 2000;
    private static final int EVENTS_BEFORE_END = 4;
    private static final int ONE_IN_THIS_MANY_VANISHES = 10;
    private static final long STEP_NS = 3_000_000_000L;
    private static final double MAX_GROWTH = 1.1;

    private final Site site;
    private final RealEvents events;

    private ShortRuns(Site site, RealEvents events) {
        this.site = site;
        this.events = events;
    }

    static void measure(Site site, RealEvents events, Scorecard card) throws Exception {
        Path config = site.sandbox().write("heapflux.yaml", "job:\n  idle-after: 2s\n  evict-after: 5s\n");
        Worker worker = site.startWorker("--config", config);
        ShortRuns fleet = new ShortRuns(site, events);
        double early = fleet.heapAfter(EARLY_RUNS, worker);
        double late = fleet.heapAfter(ALL_RUNS - EARLY_RUNS, worker);
        card.figure("earlyHeapMb", "heap after " + EARLY_RUNS + " short runs, MB", Samples.of(early));
        card.figure("lateHeapMb", "heap after " + ALL_RUNS + " short runs, MB", Samples.of(late));
        card.atMost("heapGrowth", "the later over the earlier", Samples.of(late / early), MAX_GROWTH);
    }

    private double heapAfter(int moreRuns, Worker worker) throws Exception {
        for (int passed = 0; passed < moreRuns; passed += STRETCH_RUNS) {
            passStretch(worker);
        }
        return worker.liveHeapMegabytes();
    }

    private void passStretch(Worker worker) throws Exception {
        try (FilePublisher publisher = site.newPublisher()) {
            for (int passed = 0; passed < STRETCH_RUNS; passed += RUNS_AT_A_TIME) {
                publishLives(events.newRuns(RUNS_AT_A_TIME), publisher);
            }
            publisher.flush();
        }
        site.awaitCaughtUp(worker);
        Wait.until("the silent runs to be evicted", () -> {
            worker.requireAlive();
            return worker.scrape().runs() == 0;
        });
        site.awaitCaughtUp(worker);
    }

    private void publishLives(List<RealEvents.Run> runs, FilePublisher publisher) {
        long nowNs = Site.nowNs();
        for (int age = EVENTS_BEFORE_END; age > 0; age--) {
            long endNs = nowNs - age * STEP_NS;
            runs.forEach(run -> publisher.accept(run.next(endNs)));
        }
        for (RealEvents.Run run : runs.subList(runs.size() / ONE_IN_THIS_MANY_VANISHES, runs.size())) {
            publisher.accept(run.end(nowNs));
        }
    }
}
