package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventsTest {
    private final TestHeap test = new TestHeap(HeapSettings.of("shop").withInstance("shop-1", Map.of("zone", "a")));

    @Test
    void theFirstEventDescribesTheHeap() {
        assertThat(test.events).singleElement().extracting("run", "service").containsExactly(test.heap.run(), "shop");
        assertThat(test.events.get(0).getStart())
                .extracting("instance", "labels", "coverage", "imported", "usedBytes", "maxHeapBytes")
                .containsExactly("shop-1", Map.of("zone", "a"), Coverage.complete, false, 0L, 256L * MB);
        assertThat(new TestHeap().heap.run()).isNotEqualTo(test.heap.run());
    }

    @Test
    void aFullSemispaceGivesAYoungCollectionTimedByTheHeapsClock() {
        test.allocateGarbage(2049, 1016);

        GcCollection young = test.collections().get(0);
        assertThat(young)
                .extracting("kind", "name", "cause", "blocking", "pauseNs", "appState")
                .containsExactly(
                        GcKind.young,
                        "HPP YoungGC",
                        "Allocate object failed",
                        true,
                        4000L,
                        new AppState(false, false, false));
        // It filled within a second, so it has doubled.
        assertThat(young.getSpaces().get(0).getUsage()).isEqualTo(new Usage(2L * MB, 0L, 2L * MB, 4L * MB));
    }

    @Test
    void aRequestedCollectionCarriesItsReasonAndTheApplicationsState() {
        test.heap.setBackground(true);
        test.mutator.collect(GcType.OLD, GcReason.IDLE);

        GcCollection old = test.collections().get(0);
        assertThat(old)
                .extracting("kind", "name", "cause", "appState")
                .containsExactly(GcKind.full, "HPP OldGC", "Idle time task", new AppState(true, false, true));
        assertThat(old.getPhases())
                .extracting(Phase::getName)
                .containsExactly("Initialize", "Mark", "Sweep", "UpdateRoot", "Evacuate", "Finish");
    }

    @Test
    void aHeartbeatFollowsTwoSecondsOfSilence() {
        test.nowNs += 1_900_000_000L;
        test.heap.tick();
        assertThat(test.events).hasSize(1);

        test.nowNs += 100_000_000L;
        test.heap.tick();
        test.heap.tick();
        assertThat(test.events).hasSize(2);
        assertThat(test.events.get(1).getHeartbeat()).isNotNull();
    }

    @Test
    void timeNeverGoesBackThoughTheClockDoes() {
        test.nowNs = 5_000_000_000L;
        test.collect(GcType.YOUNG);
        test.nowNs = 0;

        assertThat(test.collect(GcType.YOUNG).getPauseNs()).isZero();
        test.close();
        EventContract.check(test.events);
    }

    @Test
    void closingReportsWhatEveryMutatorAllocatedAndEndsTheRunOnce() {
        test.allocateGarbage(3, 8);
        test.mutator.close();
        test.heap.attach().allocate(2, 0);
        test.close();
        test.close();

        assertThat(test.events).hasSize(3);
        assertThat(EventContract.check(test.events)).isEqualTo(64);
    }
}
