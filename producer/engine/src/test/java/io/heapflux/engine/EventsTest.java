package io.heapflux.engine;

import static io.heapflux.engine.TestHeap.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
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
                        6000L,
                        new AppState(false, false, false, false));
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
                .containsExactly(GcKind.old, "HPP OldGC", "Idle time task", new AppState(true, false, true, false));
        assertThat(old.getPhases())
                .extracting(Phase::getName)
                .containsExactly(
                        "Initialize",
                        "Mark",
                        "MarkRoots",
                        "Sweep",
                        "Evacuate",
                        "UpdateReference",
                        "UpdateRoot",
                        "EvacuateSpace",
                        "Finish");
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
    void aQuietHeapSendsAnAllocatorSnapshotWithinEachMinute() {
        allocateOld(24, 24, 5000);
        for (int second = 0; second < 60; second++) {
            test.nowNs += 1_000_000_000L;
            test.heap.tick();
        }

        assertThat(test.all(Event::getAllocator)).singleElement().satisfies(snapshot -> {
            assertThat(snapshot.getBrackets().get(2)).isEqualTo(new Bracket(24, 1L, 1L, 166L, 2L, 112L));
            assertThat(snapshot)
                    .extracting("largeObjects", "largeObjectPages", "emptyPages", "releasedPages")
                    .containsExactly(1L, 2L, 61L, 0L);
        });
    }

    @Test
    void directAllocationCountsItsSearchesAndWhatTheEngineLacksIsUnknown() {
        allocateOld(24, 24, 5000);
        test.close();

        assertThat(test.all(Event::getAllocation).get(0))
                .extracting("directCount", "directBytes", "searchCount", "maxSearchCount", "arrayletLeafCount")
                .containsExactly(3L, 5048L, 2L, 1L, null);
    }

    private void allocateOld(int... sizes) {
        for (int bytes : sizes) {
            test.mutator.allocateNonMovable(0, bytes - 8);
        }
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

        assertThat(test.events).hasSize(4);
        assertThat(EventContract.check(test.events)).isEqualTo(64);
    }
}
