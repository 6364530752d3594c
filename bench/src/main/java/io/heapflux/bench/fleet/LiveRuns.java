package io.heapflux.bench.fleet;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.OutputReader;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.IsolationLevel;

/** The memory that 50,000 live runs take, before and after a restart. */
final class LiveRuns {
    private static final int RUNS = 50_000;
    /** With the step, this makes a run old enough for every window of its 5-minute span to be in use. */
    private static final int EVENTS_PER_RUN = 100;

    private static final long STEP_NS = 3_200_000_000L;
    private static final int PROBED_RUNS = 500;

    private LiveRuns() {}

    static void measure(Site site, RealEvents events, Scorecard card) throws Exception {
        List<RealEvents.Run> runs = events.newRuns(RUNS);
        long nowNs = Site.nowNs();
        Worker first = site.startWorker();
        try (FilePublisher publisher = site.newPublisher()) {
            for (int age = EVENTS_PER_RUN; age > 0; age--) {
                for (RealEvents.Run run : runs) {
                    publisher.accept(run.next(nowNs - age * STEP_NS));
                }
            }
            publisher.flush();
        }
        site.awaitCaughtUp(first);
        card.atLeast(
                "liveRuns",
                "live runs in one worker",
                Samples.of((double) first.scrape().runs()),
                RUNS);
        card.atMost(
                "liveHeapMb",
                "its heap after a full GC, MB",
                Samples.of(first.liveHeapMegabytes()),
                Site.HEAP_MEGABYTES);

        long stopNanos = System.nanoTime();
        first.terminate();
        if (!first.succeedsWithin(Wait.PATIENCE)) {
            throw new IllegalStateException("after SIGTERM, the worker " + first.describe());
        }
        card.atMost("stopSeconds", "seconds from SIGTERM to its exit", Samples.of(Wait.secondsSince(stopNanos)), 10);

        long startNanos = System.nanoTime();
        Worker second = site.startWorker();
        int whole = countWholeRuns(site, second, runs.subList(0, PROBED_RUNS), nowNs);
        card.figure(
                "restoreSeconds",
                "seconds until a new worker has output for all partitions",
                Samples.of(Wait.secondsSince(startNanos)));
        card.atLeast(
                "wholeRuns",
                "runs of " + PROBED_RUNS + " probed that kept all their events",
                Samples.of(whole),
                PROBED_RUNS);
        card.atMost(
                "restoredHeapMb",
                "its heap after a full GC, MB",
                Samples.of(second.liveHeapMegabytes()),
                Site.HEAP_MEGABYTES);
        card.atLeast(
                "restoredRuns",
                "other runs restored",
                Samples.of((double) second.scrape().runs()),
                RUNS - PROBED_RUNS);
    }

    /** Ends the runs, and counts those whose last summary holds every event since their start. */
    private static int countWholeRuns(Site site, Worker worker, List<RealEvents.Run> runs, long nowNs)
            throws Exception {
        RecordDecoder<RunSummary> decoder = Topic.RUNS.decoder();
        List<RunSummary> ended = new ArrayList<>();
        try (OutputReader summaries = new OutputReader(site.kafka(), Topic.RUNS, IsolationLevel.READ_COMMITTED);
                FilePublisher publisher = site.newPublisher()) {
            summaries.skipToEnd();
            runs.forEach(run -> publisher.accept(run.end(nowNs)));
            publisher.flush();
            Wait.until("the last summaries of the probed runs", () -> {
                worker.requireAlive();
                summaries.readToEnd().stream()
                        .map(record -> decoder.decode(record.value()))
                        .filter(summary -> summary.getStatus() == RunStatus.ended)
                        .forEach(ended::add);
                return ended.size() >= runs.size();
            });
        }
        return (int) ended.stream()
                .filter(run -> run.getEvents() == EVENTS_PER_RUN + 1)
                .count();
    }
}
