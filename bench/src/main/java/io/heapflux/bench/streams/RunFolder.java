package io.heapflux.bench.streams;

import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.FlatEvents;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.LinkedHashMap;
import java.util.Map;

/** Takes a task's events through heapflux's stages, a batch at a time as the job does, and forwards the results. */
final class RunFolder {
    private final EventFlattener flattener = new EventFlattener();
    private final FlatEvents events = new FlatEvents();
    private final StageFeed stages = new StageFeed();
    private final Map<ServiceSums.Key, ServiceSums> shares = new LinkedHashMap<>();
    private final Output.Sender out;
    private final Progress progress;
    private int endedRuns;

    RunFolder(Output.Sender out, Progress progress) {
        this.out = out;
        this.progress = progress;
    }

    FlatEvent add(byte[] value) {
        FlatEvent event = events.spare();
        flattener.flatten(value, event);
        events.keepSpare();
        endedRuns += Progress.endsRun(event) ? 1 : 0;
        return event;
    }

    void fold(RunTable runs) {
        Results results = stages.process(new Batch(runs, events.kept()));
        events.clear();
        results.alerts().forEach(alert -> out.send(Topic.ALERTS, alert.getRun(), alert));
        results.windows().forEach(window -> out.send(Topic.WINDOWS, window.getRun(), window));
        results.summaries().forEach(summary -> out.send(Topic.RUNS, summary.getRun(), summary));
        results.shares().forEach(share -> shares.merge(share.key(), share, ServiceSums::add));
    }

    /** Must come before the commit that holds the folded events. */
    void sendShares() {
        progress.sent(shares.size(), endedRuns);
        shares.forEach((key, share) -> out.send(Topic.SERVICE_SHARES, key.service(), share.toShare()));
        shares.clear();
        endedRuns = 0;
    }
}
