package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedHeapTest {
    private final List<Event> events = new ArrayList<>();
    private final SharedHeap shared = SharedHeap.create(TestHeap.SMALL.withVerify(true), events::add);
    private final TestHeap first = new TestHeap(shared);
    private final TestHeap second = new TestHeap(shared);

    @Test
    void aSharedObjectOutlivesTheHeapThatMadeIt() {
        long message = first.mutator.allocateShared(0, 4);
        first.mutator.setInt(message, 0, 42);
        first.mutator.allocateShared(0, 100);
        long received;
        try (Root root = first.mutator.newRoot(message)) {
            received = second.mutator.open(root);
        }
        first.close();
        second.mutator.collect(GcType.SHARED_COMPRESS, GcReason.WORKER_DESTRUCTION);

        assertThat(second.mutator.getInt(received, 0)).isEqualTo(42);
        assertThat(shared.usedBytes()).isEqualTo(16);
        assertThat(shared.runtimeStat("art.gc.bytes-freed")).isEqualTo("112");
    }

    @Test
    void aSharedCollectionIsOnePauseAndAStallOfEachHeap() {
        int scope = first.mutator.openScope();
        for (int count = 0; count < 8; count++) {
            first.mutator.allocateShared(0, MB);
            first.mutator.closeScope(scope);
        }

        GcCollection collection = events.get(2).getCollection();
        assertThat(collection)
                .extracting("kind", "name", "cause")
                .containsExactly(GcKind.shared, "SharedGC", "Shared reach limit");
        assertThat(collection.getSpaces())
                .extracting("name")
                .containsExactly("SharedOldSpace", "SharedHugeObjectSpace", "SharedNonMovableSpace");
        for (TestHeap heap : List.of(first, second)) {
            assertThat(heap.collections()).isEmpty();
            assertThat(heap.all(Event::getStall))
                    .singleElement()
                    .extracting("kind", "durationNs")
                    .containsExactly(StallKind.collection, collection.getPauseNs());
        }
    }

    @Test
    void aFullSharedHeapThrowsAfterCompactingAndCanStillBeUsed() {
        int scope = first.mutator.openScope();
        first.mutator.allocateShared(0, 40 * MB);

        assertThatThrownBy(() -> second.mutator.allocateShared(0, 40 * MB)).isInstanceOf(HeapExhaustedException.class);
        assertThat(events.get(events.size() - 2).getCollection().getName()).isEqualTo("SharedCompressGC");
        first.mutator.closeScope(scope);
        second.mutator.allocateShared(0, 40 * MB);
    }

    @Test
    void localObjectsStayInTheirHeap() {
        long local = first.mutator.allocate(0, 0);
        long holder = first.mutator.allocateShared(1, 0);

        assertThatIllegalArgumentException().isThrownBy(() -> first.mutator.setReference(holder, 0, local));
        assertThatIllegalArgumentException().isThrownBy(() -> second.mutator.open(first.mutator.newRoot(local)));
        assertThatIllegalStateException().isThrownBy(shared::close);
        assertThat(first.mutator.isNull(holder, 0)).isTrue();
    }
}
