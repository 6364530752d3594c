package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.engine.GcReason;
import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.Mutator;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.AllocationStats;
import io.heapflux.schemas.results.RunSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EngineAndPipelineTest {
    @Property(tries = 10, seed = "3")
    void theEnginesOwnStatsAreThoseOfAReplayOfItsEvents(@ForAll long seed) {
        Random random = new Random(seed);
        AtomicLong nowNs = new AtomicLong(random.nextLong(1L << 60));
        List<Event> events = new CopyOnWriteArrayList<>();
        try (Heap heap = Heap.create(HeapSettings.of("shop").withClock(() -> nowNs.addAndGet(300_000)), events::add);
                Mutator mutator = heap.attach()) {
            long table = mutator.allocate(3000, 0);
            for (int round = 0; round < 6; round++) {
                for (int i = 0; i < 5000; i++) {
                    int scope = mutator.openScope();
                    mutator.setReference(table, random.nextInt(3000), mutator.allocate(0, random.nextInt(3000)));
                    mutator.closeScope(scope);
                    nowNs.addAndGet(random.nextInt(3_000_000));
                }
                // A cycle that ended between the two readings would be in only one of them.
                mutator.finishMarking(GcReason.EXTERNAL_TRIGGER);

                Map<String, String> own = heap.runtimeStats();
                RunSummary replayed = replay(events);

                assertThat(replayed.getRuntimeStats()).hasSize(8).isEqualTo(own);
                assertThat(Long.parseLong(own.get("art.gc.bytes-allocated"))
                                - Long.parseLong(own.get("art.gc.bytes-freed")))
                        .isEqualTo(heap.usedBytes());
            }
        }
        AllocationStats allocation = replay(events).getAllocation();
        assertThat(allocation.getTlhAllocatedBytes() + allocation.getCounters().getDirectBytes())
                .isEqualTo(allocation.getCounters().getAllocatedBytes());
    }

    private static RunSummary replay(List<Event> events) {
        List<RunSummary> summaries = new ArrayList<>();
        Replay replay = new Replay(results -> summaries.addAll(results.summaries()));
        events.forEach(replay);
        replay.finish();
        return summaries.get(summaries.size() - 1);
    }
}
