package io.heapflux.engine;

import io.heapflux.engine.gc.GenerationalPlan;
import io.heapflux.engine.gc.HeapVerifier;
import io.heapflux.engine.gc.PhaseTimer;
import io.heapflux.engine.gc.SizingPolicy;
import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.gc.Survival;
import io.heapflux.engine.space.YoungSpace;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Phase;
import java.util.List;
import java.util.Objects;

/** Runs, measures and reports one heap's collections. Called under the heap's lock. */
final class Collector {
    static {
        // An Avro class parses its schema when first used, which would otherwise lengthen the first pause.
        Objects.requireNonNull(Allocation.getClassSchema());
        Objects.requireNonNull(Phase.getClassSchema());
    }

    private final HeapSettings settings;
    private final Spaces spaces;
    private final World world;
    private final Reporter reporter;
    private final GenerationalPlan plan;
    private final SizingPolicy sizing;
    private boolean background;
    private boolean sensitive;
    private long nextGcId;
    private long lastPolicyNs;
    private Survival lastSurvival = new Survival(0, 0, false);
    private boolean broken;

    Collector(HeapSettings settings, Spaces spaces, World world, Reporter reporter) {
        this.settings = settings;
        this.spaces = spaces;
        this.world = world;
        this.reporter = reporter;
        this.plan = new GenerationalPlan(spaces, world);
        this.sizing = new SizingPolicy(settings.minSemispaceBytes(), settings.maxSemispaceBytes());
        this.lastPolicyNs = settings.clock().policyNs();
    }

    void setBackground(boolean background) {
        this.background = background;
    }

    void setSensitive(boolean sensitive) {
        this.sensitive = sensitive;
    }

    /** Whether a collection was cut short, as when the host ran out of memory, or failed verification. */
    boolean isBroken() {
        return broken;
    }

    /** Whether the old generation is due for collection if it takes so many more bytes. */
    boolean isOverLimit(long moreBytes) {
        return !sensitive && sizing.passesOldLimit(spaces.oldGenerationBytes() + moreBytes);
    }

    boolean lastPromotionFailed() {
        return lastSurvival.promotionFailed();
    }

    void collect(GcType type, GcReason reason) {
        GcCollection collection = begin(type, reason);
        long policyNs = settings.clock().policyNs();
        PhaseTimer timer = new PhaseTimer(reporter::nowNs);
        Allocation allocation = world.flushAllocation();
        Census before = new Census(spaces);
        timer.end("Initialize");
        broken = true;
        try {
            reclaim(type, timer, policyNs);
            if (settings.verify()) {
                HeapVerifier.verify(spaces, world);
            }
            broken = false;
        } finally {
            if (broken) {
                // Objects may be half moved, so no handle may be used again.
                world.detachAll();
            }
        }
        before.describeChange(collection);
        collection.setDurationNs(timer.endNs() - timer.startNs());
        collection.setPauseNs(timer.endNs() - timer.startNs());
        collection.setPhases(timer.phases());
        collection.setCopiedBytes(lastSurvival.copiedBytes());
        collection.setPromotedBytes(lastSurvival.promotedBytes());
        collection.setFailures(lastSurvival.promotionFailed() ? List.of("Promotion Failure") : List.of());
        reporter.collection(allocation, timer.startNs(), collection, timer.endNs());
    }

    private GcCollection begin(GcType type, GcReason reason) {
        GcCollection collection = new GcCollection();
        collection.setKind(type.kind());
        collection.setName(type.arkName());
        collection.setCause(reason.cause());
        collection.setGcId(nextGcId++);
        collection.setBlocking(true);
        collection.setAppState(new AppState(background, sensitive, reason == GcReason.IDLE));
        return collection;
    }

    private void reclaim(GcType type, PhaseTimer timer, long policyNs) {
        YoungSpace young = spaces.young();
        long allocatedBytes = young.usedBytes() - lastSurvival.copiedBytes();
        long elapsedNs = policyNs - lastPolicyNs;
        lastSurvival = switch (type) {
            case YOUNG -> plan.collectYoung(timer);
            case OLD -> plan.collectAll(timer);
        };
        if (type != GcType.YOUNG) {
            sizing.resetOldLimit(spaces.oldGenerationBytes());
        }
        young.resize(sizing.nextSemispaceBytes(young.capacityBytes(), lastSurvival, allocatedBytes, elapsedNs));
        lastPolicyNs = policyNs;
        timer.end("Finish");
    }
}
