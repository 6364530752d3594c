package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Size;

class HeapModelTest {
    @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
    void collectionsKeepWhatIsReachableAndAnOldOneKeepsNothingElse(
            @ForAll long seed, @ForAll @Size(min = 4, max = 10) List<GcType> collections) {
        try (TestHeap test = new TestHeap()) {
            GraphModel model = new GraphModel(test.mutator, seed);
            for (GcType type : collections) {
                for (int step = 0; step < 1500; step++) {
                    model.mutate();
                }
                test.collect(type);
                long reachableBytes = model.compare();
                if (type == GcType.OLD) {
                    assertThat(test.heap.usedBytes()).isEqualTo(reachableBytes);
                } else {
                    assertThat(test.heap.usedBytes()).isGreaterThanOrEqualTo(reachableBytes);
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
