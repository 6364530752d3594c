package io.heapflux.bench.faults;

import io.heapflux.bench.faults.Traffic.Rejected;
import io.heapflux.pipeline.stages.Batch;
import io.heapflux.pipeline.stages.RunTable;
import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What the stages make of one partition of the events topic when nothing disturbs them. */
final class Refold {
    /** Of every record, the job's markers included. The job must have committed exactly these. */
    final Results exact = new Results();

    /** Of the well-behaved producers' events alone, so that no marker and no other producer can have changed them. */
    final Results plain = new Results();

    /** The runs that ended before a marker could evict them. Only these are the same without markers. */
    final Set<String> undisturbed = new HashSet<>();

    /** Which of these are shed depends on how many partitions their worker had, so they are in no replay. */
    final List<String> flood = new ArrayList<>();

    /** The runs for which the job appended an eviction. */
    final Set<String> evicted = new HashSet<>();

    final List<Rejected> rejected = new ArrayList<>();
    /** The markers that claim a longer silence than there was. */
    final List<String> earlyMarkers = new ArrayList<>();

    /** How many records were not the job's own. */
    long published;

    private final StageFeed stages = new StageFeed();
    private final EventFlattener flattener = new EventFlattener();
    private final RunTable allRuns;
    private final RunTable plainRuns;
    private final Map<String, Long> firstSentMs = new HashMap<>();

    Refold(StageSettings settings, List<ConsumerRecord<byte[], byte[]>> records) {
        allRuns = new RunTable(settings);
        plainRuns = new RunTable(settings);
        records.forEach(this::add);
    }

    private void add(ConsumerRecord<byte[], byte[]> record) {
        FlatEvent event = new FlatEvent();
        boolean valid = read(record, event);
        Role role = valid ? Role.of(event.whole().getService()) : Role.BAD;
        if (!valid || (role != Role.FLOOD && !fold(allRuns, event, exact))) {
            rejected.add(new Rejected(
                    record.partition(), record.offset(), record.value() == null ? null : record.value().length));
        }
        if (valid && event.body == FlatEvent.Body.IDLE) {
            noteMarker(event, record.timestamp());
            return;
        }
        published++;
        if (role == Role.FLOOD) {
            flood.add(event.run);
        } else if (role.isWellBehaved()) {
            firstSentMs.putIfAbsent(event.run + "/" + event.sequence, record.timestamp());
            fold(plainRuns, event, plain);
            if (event.body == FlatEvent.Body.END && !evicted.contains(event.run)) {
                undisturbed.add(event.run);
            }
        }
    }

    private boolean read(ConsumerRecord<byte[], byte[]> record, FlatEvent into) {
        try {
            flattener.flatten(record.value(), into);
            into.history = record.headers().lastHeader(Topic.HISTORY_HEADER) != null;
            return into.hasKey(record.key());
        } catch (BadInputException e) {
            return false;
        }
    }

    private void noteMarker(FlatEvent marker, long writtenMs) {
        if (marker.evict) {
            evicted.add(marker.run);
        }
        Long sentMs = firstSentMs.get(marker.run + "/" + marker.sequence);
        // A new owner may count its first look at a run as a whole interval.
        long claimedMs = marker.evict ? JobSetup.EVICT_AFTER_MS : Math.max(0, marker.silentMs) - JobSetup.IDLE_AFTER_MS;
        if (sentMs != null && writtenMs - sentMs < claimedMs) {
            earlyMarkers.add(marker.whole() + " after " + (writtenMs - sentMs) + " ms");
        }
    }

    /** Returns whether the event was taken. */
    private boolean fold(RunTable runs, FlatEvent event, Results into) {
        Results results = stages.process(new Batch(runs, List.of(event)));
        into.windows().addAll(results.windows());
        into.summaries().addAll(results.summaries());
        into.alerts().addAll(results.alerts());
        into.evictions += results.evictions;
        return results.refusals().isEmpty();
    }
}
