package io.heapflux.engine;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A small verified heap with a mutator attached, on a clock that moves 1 µs at each reading. Its marker runs when told to. */
final class TestHeap implements AutoCloseable {
    static final int KB = 1024;
    static final int MB = 1024 * KB;
    static final HeapSettings SMALL = HeapSettings.of("test").withSizes(256 * KB, 512 * KB, 64 * MB);

    final List<Event> events = new ArrayList<>();
    final ArrayDeque<Runnable> markers = new ArrayDeque<>();
    final Heap heap;
    final Mutator mutator;
    long nowNs;

    TestHeap() {
        this(SMALL);
    }

    TestHeap(HeapSettings settings) {
        this(settings, Heap::create);
    }

    TestHeap(SharedHeap shared) {
        this(SMALL, shared::newHeap);
    }

    private TestHeap(HeapSettings settings, BiFunction<HeapSettings, Consumer<Event>, Heap> factory) {
        heap = factory.apply(
                settings.withVerify(true).withClock(() -> nowNs += 1000).withMarkingExecutor(markers::add),
                events::add);
        mutator = heap.attach();
    }

    GcCollection collect(GcType type) {
        mutator.collect(type, GcReason.EXTERNAL_TRIGGER);
        return lastCollection();
    }

    GcCollection lastCollection() {
        List<GcCollection> all = collections();
        return all.get(all.size() - 1);
    }

    void runMarkers() {
        while (!markers.isEmpty()) {
            markers.remove().run();
        }
    }

    /** Lets the concurrent cycle end without anyone waiting for it. */
    GcCollection endCycle() {
        runMarkers();
        heap.tick();
        return lastCollection();
    }

    /** Makes every live object old. */
    void promoteAll() {
        collect(GcType.YOUNG);
        collect(GcType.YOUNG);
    }

    <T> List<T> all(Function<Event, T> body) {
        return events.stream().map(body).filter(Objects::nonNull).toList();
    }

    List<GcCollection> collections() {
        return all(Event::getCollection);
    }

    void allocateGarbage(int count, int payloadBytes) {
        for (int index = 0; index < count; index++) {
            int scope = mutator.openScope();
            mutator.allocate(0, payloadBytes);
            mutator.closeScope(scope);
        }
    }

    @Override
    public void close() {
        heap.close();
    }
}
