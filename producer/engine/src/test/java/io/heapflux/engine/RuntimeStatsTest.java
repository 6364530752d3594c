package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.stats.RuntimeStats;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RuntimeStatsTest {
    private final TestHeap test = new TestHeap();

    @Test
    void twentySecondsOfCollectionsGiveWhatArtChecksFor() {
        for (int second = 0; second < 20; second++) {
            test.allocateGarbage(10, 8);
            test.collect(GcType.OLD);
            test.nowNs += 1_000_000_000L;
        }

        Map<String, String> stats = test.heap.runtimeStats();
        assertThat(stats)
                .hasSize(8)
                .containsEntry("art.gc.gc-count", "20")
                .containsEntry("art.gc.blocking-gc-count", "20")
                .containsEntry("art.gc.bytes-allocated", "3200")
                .containsEntry("art.gc.bytes-freed", "3200")
                .containsEntry("art.gc.gc-count-rate-histogram", "10:2")
                .containsEntry("art.gc.blocking-gc-count-rate-histogram", "10:2");
        assertThat(Long.parseLong(stats.get("art.gc.gc-time"))).isNotNegative();
        assertThat(Long.parseLong(stats.get("art.gc.blocking-gc-time"))).isNotNegative();
        stats.forEach((name, value) -> assertThat(test.heap.runtimeStat(name)).isEqualTo(value));
        assertThat(test.heap.runtimeStat("art.gc.unknown")).isNull();
    }

    @Test
    void atAnyMomentTheStatsEqualAReplayAndAccountForEveryByte() {
        GraphModel model = new GraphModel(test.mutator, 1);
        for (int round = 0; round < 30; round++) {
            model.mutate(300);
            test.nowNs += 3_000_000_000L;
            if (round % 7 == 0) {
                test.heap.startMarking(GcReason.HINT);
            } else if (round % 7 == 2) {
                test.endCycle();
            }

            Map<String, String> stats = test.heap.runtimeStats();
            assertThat(stats).isEqualTo(replay(test.events));
            assertThat(Long.parseLong(stats.get("art.gc.bytes-allocated")))
                    .isEqualTo(model.allocatedBytes)
                    .isEqualTo(Long.parseLong(stats.get("art.gc.bytes-freed")) + test.heap.usedBytes());
        }
        test.close();
        EventContract.check(test.events);
    }

    private static Map<String, String> replay(List<Event> events) {
        RuntimeStats stats = new RuntimeStats();
        EventFlattener flattener = new EventFlattener();
        FlatEvent flat = new FlatEvent();
        for (Event event : events) {
            flattener.flatten(event, flat);
            stats.accept(flat);
        }
        return stats.toMap();
    }
}
