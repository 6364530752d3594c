package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import org.junit.jupiter.api.Test;

class CollectionTest {
    private final TestHeap test = new TestHeap();
    private final Mutator mutator = test.mutator;

    @Test
    void anObjectIsCopiedOnItsFirstSurvivalAndPromotedOnItsSecond() {
        long object = mutator.allocate(1, 17);
        mutator.setLong(object, 4, -2L << 31);
        test.allocateGarbage(10, 8);

        assertThat(test.collect(GcType.YOUNG))
                .extracting("copiedBytes", "promotedBytes", "freedBytes")
                .containsExactly(32L, 0L, 160L);
        assertThat(test.collect(GcType.YOUNG))
                .extracting("copiedBytes", "promotedBytes", "freedBytes")
                .containsExactly(0L, 32L, 0L);
        assertThat(mutator.getLong(object, 4)).isEqualTo(-2L << 31);
    }

    @Test
    void anOldObjectKeepsAYoungOneAliveUntilItsSlotIsCleared() {
        long old = mutator.allocate(1, 0);
        test.collect(GcType.YOUNG);
        test.collect(GcType.YOUNG);
        int scope = mutator.openScope();
        mutator.setReference(old, 0, mutator.allocate(0, 100));
        mutator.closeScope(scope);

        assertThat(test.collect(GcType.YOUNG).getCopiedBytes()).isEqualTo(112);
        mutator.setReference(old, 0, Mutator.NULL);
        assertThat(test.collect(GcType.YOUNG).getFreedBytes()).isEqualTo(112);
    }

    @Test
    void aHugeObjectIsBornOldAndItsMemoryIsGivenBack() {
        int scope = mutator.openScope();
        mutator.allocate(0, 300 * KB - 8);
        mutator.closeScope(scope);

        assertThat(test.collect(GcType.YOUNG).getFreedBytes()).isZero();
        assertThat(test.collect(GcType.OLD).getSpaces().get(2).getUsage())
                .isEqualTo(new Usage(300L * KB, 0L, 512L * KB, 0L));
    }

    @Test
    void aLongListDoesNotOverflowTheStack() {
        long head = mutator.allocate(1, 0);
        for (int count = 0; count < 50_000; count++) {
            prepend(mutator, head, 0);
        }

        assertThat(test.collect(GcType.OLD).getHeap().getUsedAfterBytes()).isEqualTo(16 * 50_001);
    }

    @Test
    void anObjectIsBuiltFromTheHandlesOfItsScope() {
        for (int count = 0; count < 10_000; count++) {
            int scope = mutator.openScope();
            for (int operand = 0; operand < 3; operand++) {
                mutator.setInt(mutator.allocate(0, 4), 0, count + operand);
            }
            long object = mutator.construct(scope, 4, 0);

            assertThat(mutator.openScope()).isEqualTo(scope + 1);
            for (int operand = 0; operand < 3; operand++) {
                assertThat(mutator.getInt(mutator.getReference(object, operand), 0))
                        .isEqualTo(count + operand);
            }
            assertThat(mutator.isNull(object, 3)).isTrue();
            mutator.closeScope(scope);
        }
        assertThat(test.collections()).isNotEmpty();
    }

    @Test
    void aFullHeapThrowsAndWorksAgainOnceObjectsAreDropped() {
        TestHeap small = new TestHeap(HeapSettings.of("test").withSizes(256 * KB, 256 * KB, 2 * MB));
        long head = small.mutator.allocate(1, 0);

        assertThatThrownBy(() -> {
                    for (int count = 0; count < 10_000; count++) {
                        prepend(small.mutator, head, 500);
                    }
                })
                .isInstanceOf(HeapExhaustedException.class)
                .hasMessageContaining("no room for an object of 512 bytes");
        GcCollection last = small.lastCollection();
        assertThat(last.getKind()).isEqualTo(GcKind.full);
        assertThat(last.getFailures()).containsExactly("Promotion Failure");
        assertThat(small.heap.usedBytes()).isGreaterThan(1500 * KB);

        small.mutator.setReference(head, 0, Mutator.NULL);
        small.allocateGarbage(10_000, 500);
        assertThat(small.collect(GcType.OLD).getHeap().getUsedAfterBytes()).isEqualTo(16);
    }

    @Test
    void anObjectLargerThanTheHeapIsRefused() {
        assertThatThrownBy(() -> mutator.allocate(100 * MB, 0)).isInstanceOf(HeapExhaustedException.class);
        assertThat(test.heap.usedBytes()).isZero();
    }

    private static void prepend(Mutator mutator, long head, int payloadBytes) {
        int scope = mutator.openScope();
        long node = mutator.allocate(1, payloadBytes);
        mutator.setReference(node, 0, mutator.getReference(head, 0));
        mutator.setReference(head, 0, node);
        mutator.closeScope(scope);
    }
}
