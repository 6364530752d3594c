package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class HeapModelTest {
    @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
    void collectionsKeepWhatIsReachableAndAnOldOneKeepsNothingElse(@ForAll long seed) {
        Random random = new Random(seed);
        try (TestHeap test = new TestHeap()) {
            GraphModel model = new GraphModel(test.mutator, seed);
            for (int round = 0; round < 7; round++) {
                GcType type = List.of(GcType.YOUNG, GcType.OLD, GcType.COMPRESS).get(random.nextInt(3));
                model.mutate(1500);
                test.collect(type);
                long reachableBytes = model.compare();
                if (type == GcType.YOUNG) {
                    assertThat(test.heap.usedBytes()).isGreaterThanOrEqualTo(reachableBytes);
                } else {
                    assertThat(test.heap.usedBytes()).isEqualTo(reachableBytes);
                }
            }
            model.mutate();
            long usedBytes = test.heap.usedBytes();
            test.close();

            assertThat(EventContract.check(test.events)).isEqualTo(usedBytes);
            assertThat(test.events.stream()
                            .filter(event -> event.getAllocation() != null)
                            .mapToLong(event -> event.getAllocation().getAllocatedBytes())
                            .sum())
                    .isEqualTo(model.allocatedBytes);
        }
    }

    @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF)
    void mutationDuringMarkingLosesNothingAndTheNextCycleFreesWhatFloated(@ForAll long seed) {
        Random random = new Random(seed);
        try (TestHeap test = new TestHeap()) {
            GraphModel model = new GraphModel(test.mutator, seed);
            for (int round = 0; round < 4; round++) {
                model.mutate(1000);
                test.heap.startMarking(GcReason.HINT);
                model.mutate(random.nextInt(1500));
                test.runMarkers();
                model.mutate(random.nextInt(100));
                test.endCycle();
                model.compare();
            }
            // Garbage that alternates between the generations is freed by one of them at a time.
            test.promoteAll();
            test.endCycle();
            test.heap.startMarking(GcReason.HINT);

            assertThat(test.endCycle().getMarkReason()).isNotNull();
            assertThat(test.heap.usedBytes()).isEqualTo(model.compare());
            test.close();
            EventContract.check(test.events);
        }
    }

    @Property(tries = 10, seed = "4", shrinking = ShrinkingMode.OFF)
    void sharedCollectionsKeepWhatAnyHeapReaches(@ForAll long seed) {
        Random random = new Random(seed);
        List<Event> events = new ArrayList<>();
        try (SharedHeap shared = SharedHeap.create(TestHeap.SMALL.withVerify(true), events::add);
                TestHeap first = new TestHeap(shared);
                TestHeap second = new TestHeap(shared)) {
            GraphModel one = new GraphModel(first.mutator, seed, true);
            GraphModel other = new GraphModel(second.mutator, ~seed, true);
            for (GcType type : GcType.values()) {
                second.heap.startMarking(GcReason.HINT);
                one.mutate(random.nextInt(1500));
                other.mutate(random.nextInt(1500));
                first.mutator.collect(type, GcReason.HINT);
                second.endCycle();
                one.compare();
                other.compare();
            }
            first.collect(GcType.OLD);
            second.collect(GcType.COMPRESS);
            first.mutator.collect(GcType.SHARED, GcReason.HINT);

            assertThat(first.heap.usedBytes()).isEqualTo(one.compare());
            assertThat(second.heap.usedBytes()).isEqualTo(other.compare());
            assertThat(shared.usedBytes())
                    .isEqualTo(one.reachableSharedBytes + other.reachableSharedBytes)
                    .isPositive();
        }
        EventContract.check(events);
    }

    @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
    void aHeapThatKeepsRunningOutLosesNothing(@ForAll long seed) {
        try (TestHeap test = new TestHeap(HeapSettings.of("test").withSizes(256 * KB, 256 * KB, 1024 * KB))) {
            GraphModel model = new GraphModel(test.mutator, seed);
            int exhaustions = 0;
            for (int step = 0; step < 100_000 && exhaustions < 4; step++) {
                try {
                    model.mutate();
                } catch (HeapExhaustedException e) {
                    assertThat(test.heap.usedBytes()).isEqualTo(model.compare());
                    if (++exhaustions % 2 == 0) {
                        model.dropRoots();
                    }
                }
            }
            test.close();

            assertThat(exhaustions).isEqualTo(4);
            EventContract.check(test.events);
        }
    }
}
