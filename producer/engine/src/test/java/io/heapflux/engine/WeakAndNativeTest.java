package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WeakAndNativeTest {
    private final TestHeap test = new TestHeap();
    private final Mutator mutator = test.mutator;
    private final List<String> finalized = new ArrayList<>();

    @Test
    void aWeakRootFollowsItsObjectAndIsClearedWithIt() {
        int scope = mutator.openScope();
        long object = mutator.allocate(0, 0);
        WeakRoot weak = mutator.newWeakRoot(object);
        test.promoteAll();
        assertThat(mutator.isSame(object, mutator.open(weak))).isTrue();

        mutator.closeScope(scope);
        test.collect(GcType.OLD);
        assertThat(mutator.open(weak)).isEqualTo(Mutator.NULL);
        weak.close();
        assertThatIllegalArgumentException().isThrownBy(() -> mutator.open(weak));
    }

    @Test
    void aFinalizerRunsOnceWhenItsObjectDiesOrTheHeapCloses() {
        mutator.bindNative(mutator.allocate(0, 0), 300, () -> finalized.add("kept"));
        bindToGarbage(500, () -> finalized.add("dropped"));

        assertThat(test.collect(GcType.YOUNG).getNativeMemory())
                .extracting("bindingsBefore", "bindingBeforeBytes", "bindingAfterBytes")
                .containsExactly(2L, 800L, 300L);
        test.collect(GcType.COMPRESS);
        assertThat(finalized).containsExactly("dropped");
        test.close();
        assertThat(finalized).containsExactly("dropped", "kept");
    }

    @Test
    void passingTheNativeLimitStartsMarking() {
        bindToGarbage(33 * MB, () -> finalized.add("dropped"));

        assertThat(test.endCycle().getCause()).isEqualTo("Native reach limit");
        assertThat(finalized).hasSize(1);
    }

    @Test
    void aFinalizerThatCallsTheHeapFailsWithoutStoppingTheOthers() {
        bindToGarbage(1, test.heap::tick);
        bindToGarbage(1, () -> finalized.add("second"));

        assertThatIllegalStateException()
                .isThrownBy(() -> test.collect(GcType.YOUNG))
                .withMessageContaining("finalizer");
        assertThat(finalized).hasSize(1);
        test.close();
        assertThat(EventContract.check(test.events)).isZero();
    }

    private void bindToGarbage(long bytes, Runnable finalizer) {
        int scope = mutator.openScope();
        mutator.bindNative(mutator.allocate(0, 0), bytes, finalizer);
        mutator.closeScope(scope);
    }
}
