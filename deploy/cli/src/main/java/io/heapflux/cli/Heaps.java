package io.heapflux.cli;

import io.heapflux.engine.workload.WorkloadRunner;
import io.heapflux.engine.workload.WorkloadSettings;
import io.heapflux.schemas.events.Event;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs several heaps side by side. */
final class Heaps {
    private Heaps() {}

    /** Returns when all have ended. The first that fails stops the others. The sink is called from many threads. */
    static void run(List<WorkloadSettings> heaps, Consumer<Event> sink, BooleanSupplier stop)
            throws InterruptedException {
        // Heaps that never wait would only lengthen each other's pauses if they outnumbered the cores.
        int threads = heaps.get(0).fastForward() ? Runtime.getRuntime().availableProcessors() : heaps.size();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        BooleanSupplier stopOrFailed = () -> stop.getAsBoolean() || failure.get() != null;
        for (WorkloadSettings heap : heaps) {
            pool.execute(() -> {
                try {
                    if (!stopOrFailed.getAsBoolean()) {
                        WorkloadRunner.run(heap, sink, stopOrFailed);
                    }
                } catch (RuntimeException | OutOfMemoryError e) {
                    failure.compareAndSet(null, e);
                }
            });
        }
        pool.shutdown();
        pool.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        if (failure.get() != null) {
            throw new CompletionException(failure.get());
        }
    }
}
