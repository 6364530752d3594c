package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.CheckpointedTable;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition of the events topic. */
final class RunWork implements PartitionWork {
    private final JobSettings settings;
    private final EventFolder folder;
    private final JobCounters counters;
    private final Warnings warnings;
    private final RunTable runs;
    private boolean withRegistry;
    /** Merged within a transaction, since a service's runs close the same windows at about the same time. */
    private final Map<ServiceSums.Key, ServiceSums> shares = new LinkedHashMap<>();

    private RunWork(JobSettings settings, EventFolder folder, JobCounters counters, Warnings warnings) {
        this.warnings = warnings;
        this.settings = settings;
        this.folder = folder;
        this.counters = counters;
        this.runs = new RunTable(settings.stages());
    }

    static Supplier<PartitionWork> forLane(JobSettings settings, SchemaStore schemas, JobCounters counters) {
        EventFolder folder = new EventFolder(schemas, settings.registry());
        Warnings warnings = new Warnings();
        return () -> new RunWork(settings, folder, counters, warnings);
    }

    @Override
    public CheckpointedTable table() {
        return runs;
    }

    @Override
    public void adopt(Terms terms) {
        runs.limitTo(terms.memoryLimitBytes());
        withRegistry = terms.withRegistry();
    }

    @Override
    public int refold(List<ConsumerRecord<byte[], ByteBuffer>> records) {
        folder.fold(runs, records, withRegistry, new DeadLetters());
        return folder.taken();
    }

    @Override
    public int process(List<ConsumerRecord<byte[], ByteBuffer>> records, OwnedPartition source, Outbox outbox) {
        DeadLetters deadLetters = new DeadLetters();
        Results results = folder.fold(runs, records, withRegistry, deadLetters);
        results.alerts().forEach(alert -> outbox.send(source, Topic.ALERTS, alert.getRun(), alert));
        results.windows().forEach(window -> outbox.send(source, Topic.WINDOWS, window.getRun(), window));
        results.summaries().forEach(summary -> outbox.send(source, Topic.RUNS, summary.getRun(), summary));
        results.shares().forEach(share -> shares.merge(share.key(), share, ServiceSums::add));
        deadLetters.send(source, outbox, counters);
        counters.add(folder.taken(), results);
        counters.lackedRegistry.add(folder.lackedRegistry());
        warnings.report(results, folder.lackedRegistry(), source.input.topic());
        return folder.taken();
    }

    @Override
    public void beforeCommit(OwnedPartition source, Outbox outbox) {
        shares.forEach((key, share) -> outbox.send(source, Topic.SERVICE_SHARES, key.service(), share.toShare()));
        shares.clear();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    public void appendMarkers(long nowMs, OwnedPartition source, Outbox outbox) {
        JobTiming timing = settings.timing();
        outbox.sendMarkers(
                source,
                runs.sweepSilent(
                        nowMs,
                        timing.idleAfter().toMillis(),
                        timing.evictAfter().toMillis()));
    }

    @Override
    public List<Event> closingMarkers() {
        return runs.idleMarkers();
    }

    @Override
    public int runs() {
        return runs.size();
    }
}
