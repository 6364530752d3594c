package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.KB;
import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Event;
import org.junit.jupiter.api.Test;

class ApplicationStateTest {
    private final TestHeap test = new TestHeap();
    private final Mutator mutator = test.mutator;

    @Test
    void startingUpAndSensitivityHoldBackTheLimitUntilBothEnd() {
        test.heap.setStartingUp(true);
        test.allocateGarbage(20, MB);
        assertThat(test.collect(GcType.YOUNG).getAppState()).isEqualTo(new AppState(false, true, false, true));
        test.heap.setSensitive(true);
        test.heap.setStartingUp(false);
        assertThat(test.all(Event::getPause)).isEmpty();

        test.heap.setSensitive(false);
        assertThat(test.endCycle().getMarkReason()).isEqualTo("Exit high sensitive");
    }

    @Test
    void idleTimeIsUsedOnceToCollectAheadOfNeed() {
        test.allocateGarbage(3, MB);
        test.heap.tick();
        assertThat(test.markers).isEmpty();

        test.heap.setIdle(true);
        test.heap.tick();
        assertThat(test.endCycle()).extracting("cause", "appState.idle").containsExactly("Idle time task", true);
        test.heap.tick();
        assertThat(test.markers).isEmpty();
        assertThat(test.collections()).hasSize(1);
    }

    @Test
    void goingToTheBackgroundCompactsOnlyALargeSparseHeap() {
        test.heap.setBackground(true);
        test.heap.setBackground(false);
        assertThat(test.collections()).isEmpty();

        test.heap.setSensitive(true);
        for (int count = 0; count < 80; count++) {
            mutator.allocate(0, 300 * KB);
        }
        test.collect(GcType.OLD);
        test.heap.setSensitive(false);
        test.allocateGarbage(1, 2 * MB);
        test.heap.setBackground(true);
        assertThat(test.lastCollection())
                .extracting("name", "cause")
                .containsExactly("CompressGC", "Switch to background");
    }
}
