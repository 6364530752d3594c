package io.heapflux.engine;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A small verified heap with a mutator attached, on a clock that moves 1 µs at each reading. */
final class TestHeap implements AutoCloseable {
    static final int KB = 1024;
    static final int MB = 1024 * KB;

    final List<Event> events = new ArrayList<>();
    final Heap heap;
    final Mutator mutator;
    long nowNs;

    TestHeap() {
        this(HeapSettings.of("test").withSizes(256 * KB, 512 * KB, 64 * MB));
    }

    TestHeap(HeapSettings settings) {
        heap = Heap.create(settings.withVerify(true).withClock(() -> nowNs += 1000), events::add);
        mutator = heap.attach();
    }

    GcCollection collect(GcType type) {
        mutator.collect(type, GcReason.EXTERNAL_TRIGGER);
        return events.get(events.size() - 1).getCollection();
    }

    List<GcCollection> collections() {
        return events.stream()
                .map(Event::getCollection)
                .filter(Objects::nonNull)
                .toList();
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
