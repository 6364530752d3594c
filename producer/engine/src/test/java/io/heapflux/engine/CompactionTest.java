package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import org.junit.jupiter.api.Test;

class CompactionTest {
    private static final int OBJECTS = 20_000;

    private final TestHeap test = new TestHeap(HeapSettings.of("test").withSizes(256 * KB, 256 * KB, 4 * MB));
    private final Mutator mutator = test.mutator;
    private final long table = mutator.allocateNonMovable(OBJECTS, 0);

    @Test
    void compactionLeavesTheFewestRunsAndGivesRegionsBack() {
        fragment();
        GcCollection compaction = test.collect(GcType.COMPRESS);

        assertThat(compaction.getCollectSetBytes()).isPositive();
        assertThat(compaction.getSpaces().get(1).getUsage().getCommittedAfterBytes())
                .isEqualTo(512 * KB);
        AllocatorSnapshot snapshot = test.events.get(test.events.size() - 1).getAllocator();
        assertThat(snapshot.getBrackets().get(15))
                .extracting("usedSlots", "runs")
                .containsExactly(2000L, 65L);
        assertThat(snapshot.getReleasedPages()).isEqualTo(9 * 64);
        assertKeptObjectsAreIntact();
    }

    @Test
    void anObjectThatFitsOnlyAfterCompactionIsAllocated() {
        fragment();
        mutator.allocate(0, 2 * MB);

        assertThat(test.lastCollection())
                .extracting("kind", "cause")
                .containsExactly(GcKind.full, "Allocate object failed");
        assertKeptObjectsAreIntact();
    }

    /** Fills 2.5 MB with objects of 128 bytes, and keeps every tenth. */
    private void fragment() {
        for (int index = 0; index < OBJECTS; index++) {
            int scope = mutator.openScope();
            long object = mutator.allocate(0, 120);
            mutator.setInt(object, 0, index);
            mutator.setReference(table, index, object);
            mutator.closeScope(scope);
        }
        test.promoteAll();
        for (int index = 0; index < OBJECTS; index++) {
            if (index % 10 != 0) {
                mutator.setReference(table, index, Mutator.NULL);
            }
        }
    }

    private void assertKeptObjectsAreIntact() {
        for (int index = 0; index < OBJECTS; index += 10) {
            assertThat(mutator.getInt(mutator.getReference(table, index), 0)).isEqualTo(index);
        }
    }
}
