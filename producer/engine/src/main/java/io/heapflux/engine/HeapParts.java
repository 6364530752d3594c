package io.heapflux.engine;

import io.heapflux.engine.gc.GenerationalPlan;
import io.heapflux.engine.gc.Globals;
import io.heapflux.engine.gc.GrowthLimit;
import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.memory.Memory;
import io.heapflux.schemas.events.Event;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one heap consists of. All but the globals and the state is guarded by the lock. */
record HeapParts(
        HeapSettings settings,
        HeapLock lock,
        World world,
        Spaces spaces,
        Globals globals,
        GenerationalPlan plan,
        GrowthLimit oldLimit,
        GrowthLimit nativeLimit,
        ApplicationState state,
        Reporter reporter) {
    static final long MIN_OLD_GROWTH_BYTES = 8 << 20;
    static final long MIN_NATIVE_GROWTH_BYTES = 32 << 20;

    static HeapParts create(HeapSettings settings, @Nullable Memory shared, Consumer<Event> listener) {
        Spaces spaces = Spaces.create(Memory.local(settings.oldCapacityBytes(), shared), settings.minSemispaceBytes());
        World world = new World();
        Globals globals = new Globals();
        return new HeapParts(
                settings,
                new HeapLock(),
                world,
                spaces,
                globals,
                new GenerationalPlan(spaces, world, globals),
                new GrowthLimit(MIN_OLD_GROWTH_BYTES, settings.oldCapacityBytes()),
                new GrowthLimit(MIN_NATIVE_GROWTH_BYTES, Long.MAX_VALUE),
                new ApplicationState(),
                new Reporter(settings, spaces.old(), listener));
    }

    Census census() {
        return new Census(spaces.all(), spaces.memory(), globals, nativeLimit);
    }

    long usedBytes() {
        return spaces.usedBytes() - world.unusedTlhBytes();
    }

    /** Objects may be half moved, so no handle may be used again. The world must be stopped. */
    void markBroken() {
        lock.markBroken();
        world.detachAll();
    }
}
