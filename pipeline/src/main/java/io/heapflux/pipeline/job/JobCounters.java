package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stats.Results;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** What a worker has done since it started. Work that a failed transaction undid counts again when it is redone. */
public final class JobCounters {
    final LongAdder records = new LongAdder();
    final LongAdder duplicates = new LongAdder();
    /** One absurd sequence number can fill a long, so it stops there. */
    final LongAccumulator lostEvents =
            new LongAccumulator((sum, more) -> sum + Math.min(more, Long.MAX_VALUE - sum), 0);

    final LongAdder lateEvents = new LongAdder();
    final LongAdder deadLetters = new LongAdder();
    final LongAdder commits = new LongAdder();
    final LongAdder restores = new LongAdder();
    final LongAdder recoveries = new LongAdder();
    final LongAdder evictions = new LongAdder();
    final LongAdder deletedOffsets = new LongAdder();
    final LongAdder lateServiceShares = new LongAdder();
    final LongAdder lackedRegistry = new LongAdder();
    final LongAdder shedRuns = new LongAdder();
    final LongAdder setAside = new LongAdder();
    final LongAdder recreatedInputs = new LongAdder();

    void add(int polled, Results results) {
        records.add(polled);
        duplicates.add(results.duplicates);
        lostEvents.accumulate(results.lostEvents);
        lateEvents.add(results.lateEvents);
        evictions.add(results.evictions);
        shedRuns.add(results.shed().size());
        setAside.add(results.failures().size());
    }

    /** Records of the events topic, markers and repeats included. */
    public long records() {
        return records.sum();
    }

    public long duplicates() {
        return duplicates.sum();
    }

    public long lostEvents() {
        return lostEvents.get();
    }

    public long lateEvents() {
        return lateEvents.sum();
    }

    public long deadLetters() {
        return deadLetters.sum();
    }

    public long commits() {
        return commits.sum();
    }

    /** Partitions whose state was loaded. */
    public long restores() {
        return restores.sum();
    }

    /** Times that a lane dropped its memory after a failure. */
    public long recoveries() {
        return recoveries.sum();
    }

    public long evictions() {
        return evictions.sum();
    }

    /** Input offsets that retention deleted before their results were kept. */
    public long deletedOffsets() {
        return deletedOffsets.sum();
    }

    /** Dead letters that only a schema registry could have made sense of. */
    public long lackedRegistry() {
        return lackedRegistry.sum();
    }

    public long shedRuns() {
        return shedRuns.sum();
    }

    /** Faults in the stages, each of which set a run aside. */
    public long setAside() {
        return setAside.sum();
    }

    /** Partitions whose topic was found deleted and made again. */
    public long recreatedInputs() {
        return recreatedInputs.sum();
    }

    /** Shares that came after their service window had closed. */
    public long lateServiceShares() {
        return lateServiceShares.sum();
    }
}
