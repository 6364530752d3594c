package io.heapflux.engine.workload;

import io.heapflux.engine.HeapExhaustedException;
import io.heapflux.schemas.events.Event;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs a workload on heaps of its own. */
public final class WorkloadRunner {
    private static final long TICK_NS = 1_000_000_000L / Application.TICKS_PER_SECOND;

    private WorkloadRunner() {}

    /**
     * Runs a workload on the calling thread until its length is over, {@code stop} is true, the thread is interrupted
     * or a heap is exhausted. It asks {@code stop} every 20 ms, though not within a pause. Each of the workload's heaps
     * is a run, and always ends with a run end.
     */
    public static void run(WorkloadSettings settings, Consumer<Event> sink, BooleanSupplier stop) {
        WorkloadClock clock = new WorkloadClock(settings);
        try (HeapGroup heaps = new HeapGroup(settings, clock, sink)) {
            Application application = start(settings, heaps);
            clock.start();
            try {
                runTicks(settings, application, heaps, clock, stop);
            } catch (HeapExhaustedException e) {
                heaps.close("heap exhausted");
            }
        }
    }

    private static void runTicks(
            WorkloadSettings settings,
            Application application,
            HeapGroup heaps,
            WorkloadClock clock,
            BooleanSupplier stop) {
        Duration length = settings.length();
        long lengthNs = length == null ? Long.MAX_VALUE : length.toNanos();
        for (long tick = 0; tick * TICK_NS < lengthNs; tick++) {
            // A machine that cannot keep up still ends on time, unless all of the work was asked for.
            boolean overdue = !settings.fastForward() && clock.elapsedNs() >= lengthNs;
            if (overdue || stop.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                return;
            }
            application.work(tick);
            heaps.tick(clock.isSkipping());
            clock.advanceTo(Math.min((tick + 1) * TICK_NS, lengthNs));
        }
    }

    private static Application start(WorkloadSettings settings, HeapGroup heaps) {
        SplittableRandom random = new SplittableRandom(settings.seed());
        return switch (settings.workload()) {
            case STEADY -> new SteadyService(heaps.newHeap().attach(), random);
            case BURST -> new BurstyService(heaps.newHeap().attach(), random);
            case LEAK -> new LeakingService(heaps.newHeap().attach(), random);
            case PROMOTION -> new QueueingService(heaps.newHeap().attach(), random);
            case FRAGMENTATION -> new FragmentingService(heaps.newHeap().attach(), random);
            case TREES -> new TreeGrower(heaps.newHeap().attach(), random);
            case MOBILE -> new MobileApp(heaps, random);
        };
    }
}
