package io.heapflux.engine;

import io.heapflux.engine.gc.ConcurrentMarking;
import io.heapflux.engine.gc.GcPhase;
import io.heapflux.engine.gc.GenerationalPlan;
import io.heapflux.engine.gc.PhaseTimer;
import io.heapflux.engine.gc.SizingPolicy;
import io.heapflux.engine.gc.Survival;
import io.heapflux.engine.space.YoungSpace;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs, measures and reports one heap's pauses. Called under the heap's lock. */
final class Collector {
    private static final int MAX_THREAD_NAME = 200;

    private final HeapParts heap;
    private final GenerationalPlan plan;
    private final Reporter reporter;
    private final SizingPolicy sizing;
    private long nextGcId;
    private long lastPolicyNs;
    private long lastUsedBytes;
    private Survival lastSurvival = new Survival(0, 0, false);
    private @Nullable Cycle cycle;
    private long cycleStartPolicyNs;

    Collector(HeapParts heap) {
        this.heap = heap;
        this.plan = heap.plan();
        this.reporter = heap.reporter();
        this.sizing = new SizingPolicy(
                heap.settings().minSemispaceBytes(), heap.settings().maxSemispaceBytes());
        this.lastPolicyNs = heap.settings().clock().policyNs();
    }

    /** The marking of the concurrent cycle that is in progress, if one is. */
    @Nullable
    ConcurrentMarking marking() {
        return cycle == null ? null : cycle.marking();
    }

    /** By a logical clock a marker that has had no time is not done, however quick it really was. */
    boolean markerHasHadTime() {
        return cycle != null && heap.settings().clock().policyNs() != cycleStartPolicyNs;
    }

    boolean lastPromotionFailed() {
        return lastSurvival.promotionFailed();
    }

    long bytesSinceLastCollection() {
        return heap.usedBytes() - lastUsedBytes;
    }

    /** Collects in one pause. Unless it is a young collection, it first waits for the cycle in progress. */
    void collect(GcType type, GcReason reason) {
        while (type != GcType.YOUNG && cycle != null) {
            awaitCycle(reason == GcReason.ALLOCATION_FAILED ? StallKind.allocation : StallKind.collection, reason);
        }
        GcCollection collection = type.describe(nextGcId++, reason, heap.state().describe(reason));
        PhaseTimer timer = pause(collection, phases -> {
            if (type != GcType.YOUNG) {
                plan.markAndSweep(phases);
                collection.setCollectSetBytes(type == GcType.COMPRESS ? plan.compact(phases) : 0);
            }
            evacuateAndResize(collection, phases);
        });
        collection.setBlocking(true);
        collection.setDurationNs(timer.elapsedNs());
        collection.setPauseNs(timer.elapsedNs());
        collection.setPhases(timer.phases());
        reporter.collection(collection, timer.endNs());
    }

    /** Runs the first pause of a concurrent cycle and sets the marker going, unless a cycle is in progress. */
    void startCycle(GcReason reason) {
        if (cycle != null) {
            return;
        }
        long gcId = nextGcId++;
        GcCollection measured = GcType.OLD.describe(gcId, reason, heap.state().describe(reason));
        PhaseTimer timer = pause(measured, phases -> {
            ConcurrentMarking marking = plan.beginMarking(phases);
            heap.world().serve(marking);
            cycle = new Cycle(gcId, reason, marking, phases);
        });
        cycleStartPolicyNs = heap.settings().clock().policyNs();
        Cycle started = Objects.requireNonNull(cycle);
        reporter.pause(started.describePause("ConcurrentMark", measured, timer), timer.endNs());
        started.marking().start(heap.settings().markingExecutor());
    }

    /** Runs the final pause if the marker is done, and returns whether it did. */
    boolean finishCycleIfMarked() {
        Cycle ending = cycle;
        if (ending == null || !ending.marking().isDone()) {
            return false;
        }
        GcCollection collection =
                GcType.OLD.describe(ending.gcId(), ending.reason(), heap.state().describe(ending.reason()));
        collection.setCollectSetBytes(0L);
        PhaseTimer timer = pause(collection, phases -> {
            heap.world().serve(null);
            cycle = null;
            plan.remarkAndSweep(ending.marking(), phases);
            evacuateAndResize(collection, phases);
        });
        Pause pause = ending.describePause("ReMark", collection, timer);
        ending.describeWhole(collection, timer);
        reporter.pause(pause, timer.endNs());
        reporter.collection(collection, timer.endNs());
        return true;
    }

    /** Holds this thread until the cycle in progress has ended. Others may use the heap's lock meanwhile. */
    void awaitCycle(StallKind kind, GcReason reason) {
        Cycle awaited = cycle;
        if (awaited == null || (kind == StallKind.allocation && finishCycleIfMarked())) {
            return;
        }
        awaited.markBlocking();
        long startNs = reporter.nowNs() - reporter.pausedNs();
        heap.lock().release();
        try {
            awaited.marking().assist();
        } finally {
            heap.lock().acquire();
        }
        heap.lock().requireUsable();
        // Pauses that fell within the wait have events of their own.
        long waitedNs = Math.max(0, reporter.nowNs() - reporter.pausedNs() - startNs);
        awaited.addWait(waitedNs);
        String thread = Thread.currentThread().getName();
        reporter.stall(new Stall(
                kind,
                thread.substring(0, Math.min(thread.length(), MAX_THREAD_NAME)),
                awaited.gcId(),
                reason.cause(),
                waitedNs,
                heap.state().describe(reason)));
        finishCycleIfMarked();
    }

    /** Stops the world for some work, writes what changed into the record, and sends the allocation that led to it. */
    private PhaseTimer pause(GcCollection record, Consumer<PhaseTimer> work) {
        World world = heap.world();
        ConcurrentMarking marking = marking();
        PhaseTimer timer = new PhaseTimer(reporter::nowNs);
        Allocation allocation;
        Census before;
        boolean intact = false;
        world.requestStop();
        if (marking != null) {
            marking.suspend();
        }
        try {
            world.awaitStopped();
            if (world.hasOtherThreads()) {
                timer.end(GcPhase.SUSPEND_ALL);
            }
            allocation = world.flushAllocation();
            before = heap.census();
            timer.end(GcPhase.INITIALIZE);
            work.accept(timer);
            intact = true;
        } finally {
            if (!intact) {
                heap.markBroken();
            }
            if (marking != null) {
                marking.resume();
            }
            world.resume();
        }
        timer.end(GcPhase.FINISH);
        before.describeChange(record);
        reporter.allocation(allocation, timer.startNs());
        return timer;
    }

    private void evacuateAndResize(GcCollection collection, PhaseTimer timer) {
        YoungSpace young = heap.spaces().young();
        long allocatedBytes = young.usedBytes() - lastSurvival.copiedBytes();
        lastSurvival = plan.evacuateYoung(timer, cycle != null);
        collection.setCopiedBytes(lastSurvival.copiedBytes());
        collection.setPromotedBytes(lastSurvival.promotedBytes());
        collection.setFailures(lastSurvival.promotionFailed() ? List.of("Promotion Failure") : List.of());
        if (heap.globals().drainFinalizers(HostThread.current()::callBack)) {
            timer.end(GcPhase.FINALIZE_NATIVE);
        }
        if (collection.getKind() != GcKind.young) {
            heap.oldLimit().reset(heap.spaces().old().usedBytes());
            heap.nativeLimit().reset(heap.globals().nativeBytes());
        }
        long policyNs = heap.settings().clock().policyNs();
        young.resize(sizing.nextSemispaceBytes(
                young.capacityBytes(), lastSurvival, allocatedBytes, policyNs - lastPolicyNs));
        lastPolicyNs = policyNs;
        lastUsedBytes = heap.spaces().usedBytes();
        if (heap.settings().verify()) {
            plan.verify();
        }
    }
}
