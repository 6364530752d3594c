package io.heapflux.bench.streams;

import io.heapflux.schemas.wire.FlatEvent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/** Tells when a Streams job has drained its input, in which each run ends with an idle marker. */
final class Progress {
    private static final Duration CHECK = Duration.ofMillis(20);

    private final int runs;
    private final AtomicLong markersRead = new AtomicLong();
    private final AtomicLong runsShared = new AtomicLong();
    private final AtomicLong sharesOnTheirWay = new AtomicLong();
    private final CompletableFuture<Boolean> end = new CompletableFuture<>();

    Progress(int runs) {
        this.runs = runs;
    }

    /** The job's own markers, which earlier rounds may have left, say for how long the run was silent. */
    static boolean endsRun(FlatEvent event) {
        return event.body == FlatEvent.Body.IDLE && event.silentMs == FlatEvent.UNKNOWN;
    }

    void read(FlatEvent event) {
        if (endsRun(event)) {
            markersRead.incrementAndGet();
        }
    }

    void sent(int shares, int endedRuns) {
        sharesOnTheirWay.addAndGet(shares);
        runsShared.addAndGet(endedRuns);
    }

    void merged() {
        if (sharesOnTheirWay.decrementAndGet() == 0 && runsShared.get() == runs) {
            end.complete(true);
        }
    }

    /** Once all input is read, nothing waits for the commit interval. */
    void hurryAtEnd(ProcessingContext context) {
        context.schedule(CHECK, PunctuationType.WALL_CLOCK_TIME, now -> {
            if (markersRead.get() >= runs) {
                context.commit();
            }
        });
    }

    void fail(Throwable error) {
        end.completeExceptionally(error);
    }

    void awaitEnd() throws InterruptedException, ExecutionException, TimeoutException {
        end.get(10, TimeUnit.MINUTES);
    }
}
