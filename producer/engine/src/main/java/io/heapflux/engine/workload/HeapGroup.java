package io.heapflux.engine.workload;

import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.SharedHeap;
import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The heaps of one running workload. */
final class HeapGroup implements AutoCloseable {
    private static final long MB = 1 << 20;

    private final WorkloadSettings settings;
    private final WorkloadClock clock;
    private final Consumer<Event> sink;
    private final List<Heap> heaps = new ArrayList<>();
    private @Nullable SharedHeap shared;

    HeapGroup(WorkloadSettings settings, WorkloadClock clock, Consumer<Event> sink) {
        this.settings = settings;
        this.clock = clock;
        this.sink = sink;
    }

    Heap newHeap() {
        return add(Heap.create(heapSettings(""), sink));
    }

    /** Creates a heap that uses the group's shared heap. The suffix tells its instance from the others. */
    Heap newSharingHeap(String suffix) {
        if (shared == null) {
            shared = SharedHeap.create(heapSettings("-shared"), sink);
        }
        return add(shared.newHeap(heapSettings(suffix), sink));
    }

    /** When waiting is skipped, the markers get the time that they would have had, so no race decides what is collected. */
    void tick(boolean skipping) {
        for (Heap heap : heaps) {
            if (skipping) {
                heap.awaitMarking();
            }
            heap.tick();
            if (skipping) {
                heap.awaitMarking();
            }
        }
        if (shared != null) {
            shared.tick();
        }
    }

    void close(String reason) {
        heaps.forEach(heap -> heap.close(reason));
        if (shared != null) {
            shared.close();
        }
    }

    @Override
    public void close() {
        close("closed");
    }

    private Heap add(Heap heap) {
        heaps.add(heap);
        return heap;
    }

    /** Small semispaces turn a storm's allocation into many collections at little cost to the host. */
    private HeapSettings heapSettings(String suffix) {
        return HeapSettings.of(settings.service())
                .withInstance(settings.instance() + suffix, settings.labels())
                .withSizes(2 * MB, 4 * MB, 256 * MB)
                .withClock(clock);
    }
}
