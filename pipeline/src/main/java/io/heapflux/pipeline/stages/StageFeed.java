package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.Results;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;
import reactor.core.publisher.Sinks;

/**
 * The bridge from a pulling loop, such as a Kafka consumer's or a file reader's, to the stages. Nothing is queued: when
 * {@link #process} returns, the runs' state holds exactly the batches sent, which is what lets a caller checkpoint it.
 */
public final class StageFeed {
    private final Sinks.Many<Batch> batches = Sinks.unsafe().many().unicast().onBackpressureError();
    private Results results = new Results();
    private @Nullable Throwable failure;

    public StageFeed() {
        batches.asFlux().transform(Stages::apply).subscribe(next -> results = next, error -> failure = error);
    }

    public Results process(Batch batch) {
        batches.tryEmitNext(batch).orThrow();
        if (failure != null) {
            throw Exceptions.propagate(failure);
        }
        return results;
    }
}
