package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class MisuseTest {
    private final TestHeap test = new TestHeap();
    private final Mutator mutator = test.mutator;
    private final long object = mutator.allocate(2, 10);

    @Test
    void aHandleIsStaleOnceItsScopeClosesEvenIfItsPlaceIsReused() {
        int scope = mutator.openScope();
        long stale = mutator.allocate(1, 4);
        mutator.setInt(stale, 0, 7);
        long kept = mutator.closeScope(scope, stale);

        assertThat(mutator.getInt(kept, 0)).isEqualTo(7);
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.getInt(stale, 0));
        mutator.closeScope(scope);
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.setReference(object, 0, kept));
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.closeScope(scope + 1));
        assertThat(mutator.getReference(object, 0)).isEqualTo(Mutator.NULL);
    }

    @Test
    void aNullForeignOrMadeUpHandleIsRefused() {
        long foreign = new TestHeap().mutator.allocate(2, 10);

        for (long handle : new long[] {Mutator.NULL, foreign, -1, 1 << 20, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException().isThrownBy(() -> mutator.referenceCount(handle));
        }
    }

    @Test
    void aClosedOrForeignRootIsRefused() {
        Root root = mutator.newRoot(object);

        assertThatIllegalArgumentException().isThrownBy(() -> new TestHeap().mutator.open(root));
        root.close();
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.open(root));
    }

    @Test
    void nothingOutsideAnObjectCanBeReadOrWritten() {
        long neighbour = mutator.allocate(1, 0);

        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.getReference(object, -1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.setReference(object, 2, neighbour));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.setInt(object, -4, 1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.setInt(object, 8, 1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.setLong(object, 4, 1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.setBytes(object, 1, new byte[10]));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> mutator.getBytes(object, Integer.MAX_VALUE, new byte[2]));
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.getInt(object, 2));
        assertThat(test.collect(GcType.OLD).getCopiedBytes()).isEqualTo(48);
    }

    @Test
    void impossibleSizesAreRefused() {
        HeapSettings settings = HeapSettings.of("test");

        assertThatIllegalArgumentException().isThrownBy(() -> mutator.allocate(-1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.allocate(0, Integer.MAX_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.withSizes(300 * KB, MB, 64 * MB));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.withSizes(2 * MB, MB, 64 * MB));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.withSizes(MB, MB, 2 * MB));
    }

    @Test
    void aClosedHeapRefusesEverything() {
        test.close();

        assertThatIllegalStateException().isThrownBy(() -> mutator.allocate(0, 0));
        assertThatIllegalStateException().isThrownBy(() -> mutator.getInt(object, 0));
        assertThatIllegalStateException().isThrownBy(test.heap::attach);
        assertThatIllegalStateException().isThrownBy(test.heap::tick);
    }

    @Test
    void aParkedThreadCannotTouchItsObjects() {
        assertThatIllegalStateException().isThrownBy(mutator::unpark);
        mutator.park();
        test.heap.tick();
        assertThatIllegalStateException()
                .isThrownBy(() -> mutator.getInt(object, 0))
                .withMessageContaining("parked");
        mutator.unpark();
        assertThat(mutator.getInt(object, 0)).isZero();
    }

    @Test
    void aThreadThatDetachesWhileParkedCanAttachAgain() throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> {
            try (Mutator parked = test.heap.attach()) {
                parked.park();
            }
            try (Mutator next = test.heap.attach()) {
                return next.payloadBytes(next.allocate(0, 4));
            }
        });
        new Thread(task).start();

        assertThat(task.get()).isEqualTo(4);
    }

    @Test
    void aScopeWithMoreHandlesThanSlotsBuildsNothing() {
        int scope = mutator.openScope();
        long operand = mutator.allocate(0, 4);
        long usedBytes = test.heap.usedBytes();

        assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.construct(scope, 0, 8));
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.construct(scope + 2, 1, 0));
        assertThat(mutator.payloadBytes(operand)).isEqualTo(4);
        assertThat(test.heap.usedBytes()).isEqualTo(usedBytes);
    }

    @Test
    void aHeapWithoutASharedHeapSaysSo() {
        assertThatIllegalStateException().isThrownBy(() -> mutator.allocateShared(0, 0));
        assertThatIllegalStateException().isThrownBy(() -> mutator.collect(GcType.SHARED, GcReason.HINT));
    }

    @Test
    void anotherThreadNeedsItsOwnMutatorAndFindsObjectsByTheirRoots() {
        mutator.setInt(object, 0, 42);
        Root root = mutator.newRoot(object);

        for (Runnable misuse : new Runnable[] {() -> mutator.allocate(0, 0), mutator::close, test.heap::close}) {
            assertThatThrownBy(CompletableFuture.runAsync(misuse)::join)
                    .hasCauseInstanceOf(IllegalStateException.class);
        }
        mutator.close();
        CompletableFuture<Integer> read = CompletableFuture.supplyAsync(() -> {
            try (Mutator next = test.heap.attach()) {
                next.collect(GcType.OLD, GcReason.HINT);
                return next.getInt(next.open(root), 0);
            }
        });
        assertThat(read.join()).isEqualTo(42);
    }

    @Test
    void aListenerThatAllocatesFailsAndLeavesTheHeapIntact() {
        AtomicReference<Mutator> misused = new AtomicReference<>();
        Heap heap = Heap.create(HeapSettings.of("test").withVerify(true), event -> {
            if (misused.get() != null) {
                misused.getAndSet(null).allocate(0, 0);
            }
        });
        Mutator own = heap.attach();
        long survivor = own.allocate(0, 4);
        own.setInt(survivor, 0, 9);
        misused.set(own);

        assertThatIllegalStateException()
                .isThrownBy(() -> own.collect(GcType.YOUNG, GcReason.HINT))
                .withMessageContaining("listener");
        own.collect(GcType.OLD, GcReason.HINT);
        assertThat(own.getInt(survivor, 0)).isEqualTo(9);
    }
}
