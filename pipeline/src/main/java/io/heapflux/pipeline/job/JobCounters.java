package io.heapflux.pipeline.job;

import java.util.concurrent.atomic.LongAdder;

/** What a worker has done since it started. Work that a failed transaction undid counts again when it is redone. */
public final class JobCounters {
    final LongAdder records = new LongAdder();
    final LongAdder deadLetters = new LongAdder();

    public long records() {
        return records.sum();
    }

    public long deadLetters() {
        return deadLetters.sum();
    }
}
