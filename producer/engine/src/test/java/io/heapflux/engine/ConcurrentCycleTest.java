package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class ConcurrentCycleTest {
    private final TestHeap test = new TestHeap();
    private final Mutator mutator = test.mutator;

    @Test
    void aCycleThatNoOneWaitsForHasTwoPausesAndDoesNotBlock() {
        test.allocateGarbage(8, MB);
        GcCollection cycle = test.endCycle();

        assertThat(cycle)
                .extracting("kind", "name", "cause", "markReason", "blocking", "pauseNs")
                .containsExactly(GcKind.old, "HPP OldGC", "Memory reach limit", "Memory reach limit", false, null);
        assertThat(cycle.getFreedBytes())
                .as("all but the object born during marking")
                .isEqualTo(7 * (MB + 8));
        assertThat(cycle.getPhases())
                .extracting(Phase::getName)
                .contains("TotalGC", "ConcurrentMark", "BackgroundMark", "ReMark", "Sweep");
        assertThat(test.all(Event::getPause)).extracting(Pause::getName).containsExactly("ConcurrentMark", "ReMark");
        assertThat(test.all(Event::getStall)).isEmpty();
    }

    @Test
    void aMutatorThatOutrunsTheMarkerStallsAndMakesTheCycleBlocking() {
        test.allocateGarbage(16, MB);

        assertThat(test.collections()).singleElement().matches(GcCollection::getBlocking);
        assertThat(test.all(Event::getStall))
                .singleElement()
                .extracting("kind", "gcId", "thread")
                .containsExactly(
                        StallKind.allocation, 0L, Thread.currentThread().getName());
    }

    @Test
    void aRequestForAnOldCollectionWaitsForTheCycleAndThenRunsItsOwn() {
        test.heap.startMarking(GcReason.IDLE);
        test.collect(GcType.OLD);

        assertThat(test.collections()).extracting(GcCollection::getMarkReason).containsExactly("Idle time task", null);
        assertThat(test.collections()).allMatch(GcCollection::getBlocking);
        assertThat(test.all(Event::getStall)).extracting(Stall::getKind).containsExactly(StallKind.collection);
    }

    @Test
    void anObjectThatIsHiddenFromTheMarkerSurvives() {
        long holder = mutator.allocate(1, 0);
        int scope = mutator.openScope();
        mutator.setReference(holder, 0, mutator.allocate(0, 100));
        mutator.closeScope(scope);
        test.promoteAll();

        test.heap.startMarking(GcReason.HINT);
        long hidden = mutator.getReference(holder, 0);
        mutator.setReference(holder, 0, Mutator.NULL);

        assertThat(test.endCycle().getFreedBytes()).isZero();
        assertThat(mutator.payloadBytes(hidden)).isEqualTo(100);
    }

    @Test
    void aWeakRootThatIsOpenedDuringMarkingKeepsItsObject() {
        int scope = mutator.openScope();
        WeakRoot opened = mutator.newWeakRoot(mutator.allocateNonMovable(0, 8));
        WeakRoot forgotten = mutator.newWeakRoot(mutator.allocateNonMovable(0, 16));
        mutator.closeScope(scope);

        test.heap.startMarking(GcReason.HINT);
        long object = mutator.open(opened);

        assertThat(test.endCycle().getFreedBytes()).isEqualTo(24);
        assertThat(mutator.isSame(object, mutator.open(opened))).isTrue();
        assertThat(mutator.open(forgotten)).isEqualTo(Mutator.NULL);
    }

    @Test
    void anExecutorThatRefusesLeavesTheMarkingToTheFinalPause() {
        HeapSettings settings = TestHeap.SMALL.withMarkingExecutor(task -> {
            throw new RejectedExecutionException();
        });
        try (Heap heap = Heap.create(settings, event -> {})) {
            Mutator own = heap.attach();
            long holder = own.allocateNonMovable(1, 0);
            int scope = own.openScope();
            own.setReference(holder, 0, own.allocateNonMovable(0, 0));
            own.allocateNonMovable(0, 800);
            own.closeScope(scope);
            heap.startMarking(GcReason.HINT);
            heap.tick();

            assertThat(heap.usedBytes()).isEqualTo(24);
        }
    }

    @Test
    void aMarkerThatStartsAfterItsHeapClosedTouchesNothing() {
        mutator.allocateNonMovable(1, 0);
        test.heap.startMarking(GcReason.HINT);
        test.close();
        test.runMarkers();

        assertThat(EventContract.check(test.events)).isEqualTo(16);
    }
}
