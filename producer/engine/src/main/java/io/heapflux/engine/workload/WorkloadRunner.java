package io.heapflux.engine.workload;

import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.Mutator;
import io.heapflux.schemas.events.Event;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs a workload on a heap of its own. */
public final class WorkloadRunner {
    private static final long TICK_NS = 1_000_000_000L / Application.TICKS_PER_SECOND;
    private static final long MB = 1 << 20;

    private WorkloadRunner() {}

    /**
     * Runs one heap on the calling thread until its length is over, {@code stop} is true or the thread is interrupted.
     * It asks {@code stop} every 20 ms, though not within a pause, and always ends with a run end.
     */
    public static void run(WorkloadSettings settings, Consumer<Event> sink, BooleanSupplier stop) {
        WorkloadClock clock = new WorkloadClock(settings);
        Duration length = settings.length();
        long lengthNs = length == null ? Long.MAX_VALUE : length.toNanos();
        try (Heap heap = Heap.create(heapSettings(settings, clock), sink)) {
            clock.start();
            Application application = start(settings, heap.attach());
            for (long tick = 0; tick * TICK_NS < lengthNs; tick++) {
                // A machine that cannot keep up still ends on time, unless all of the work was asked for.
                boolean overdue = !settings.fastForward() && clock.elapsedNs() >= lengthNs;
                if (overdue || stop.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                    return;
                }
                application.work(tick);
                heap.tick();
                clock.advanceTo(Math.min((tick + 1) * TICK_NS, lengthNs));
            }
        }
    }

    /** Small semispaces turn a storm's allocation into many collections at little cost to the host. */
    private static HeapSettings heapSettings(WorkloadSettings settings, WorkloadClock clock) {
        return HeapSettings.of(settings.service())
                .withInstance(settings.instance(), settings.labels())
                .withSizes(2 * MB, 4 * MB, 256 * MB)
                .withClock(clock);
    }

    private static Application start(WorkloadSettings settings, Mutator mutator) {
        SplittableRandom random = new SplittableRandom(settings.seed());
        return switch (settings.workload()) {
            case STEADY -> new SteadyService(mutator, random);
            case BURST -> new BurstyService(mutator, random);
        };
    }
}
