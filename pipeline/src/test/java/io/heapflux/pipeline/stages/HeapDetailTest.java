package io.heapflux.pipeline.stages;

import static io.heapflux.pipeline.Script.MS;
import static io.heapflux.pipeline.Script.concurrent;
import static io.heapflux.pipeline.Script.heap;
import static io.heapflux.pipeline.Script.pausing;
import static io.heapflux.pipeline.Script.phases;
import static io.heapflux.pipeline.Script.surviving;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.NativeMemory;
import io.heapflux.schemas.results.AllocationStats;
import io.heapflux.schemas.results.AllocatorStats;
import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.BracketStats;
import io.heapflux.schemas.results.GcSpeeds;
import io.heapflux.schemas.results.KindDetail;
import io.heapflux.schemas.results.PhaseTimes;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HeapDetailTest {
    private static final Consumer<GcCollection> OLD = Script.kind(GcKind.old);

    @Test
    void allocationCountersAddExceptTheMaximaAndALackingOneIsNull() {
        Script script = new Script()
                .start(0)
                .allocation(1000, 100, counters(5, 3, 900L))
                .allocation(2000, 50, counters(7, 2, 100L))
                .allocation(25_000, 10, counters(1, 9, null));

        List<RunWindow> windows = script.replay().windows();
        AllocationStats first = windows.get(0).getAllocation();
        assertThat(first.getCounters())
                .returns(150L, Allocation::getAllocatedBytes)
                .returns(12L, Allocation::getTlhFreshCount)
                .returns(3L, Allocation::getTlhMaxAbandonedListLength)
                .returns(3L, Allocation::getMaxSearchCount)
                .returns(null, Allocation::getArrayletLeafCount);
        assertThat(first.getTlhRefreshCount()).isEqualTo(14);
        assertThat(first.getTlhAllocatedBytes()).isEqualTo(980);
        assertThat(windows.get(1).getAllocation()).isNull();

        AllocationStats run = script.summary().getAllocation();
        assertThat(run.getCounters())
                .returns(160L, Allocation::getAllocatedBytes)
                .returns(9L, Allocation::getMaxSearchCount);
        assertThat(run.getTlhAllocatedBytes()).isNull();
        assertThat(new Script().gc(1).summary().getAllocation()).isNull();
    }

    private static Consumer<Allocation> counters(long fresh, long longest, Long freshBytes) {
        return allocation -> {
            allocation.setTlhFreshCount(fresh);
            allocation.setTlhReusedCount(1L);
            allocation.setTlhFreshBytes(freshBytes);
            allocation.setTlhDiscardedBytes(10L);
            allocation.setTlhMaxAbandonedListLength(longest);
            allocation.setMaxSearchCount(longest);
        };
    }

    @Test
    void theLatestSnapshotGivesOccupancyOverheadAndFragmentation() {
        Script script = new Script()
                .snapshot(1, 9, 9)
                .snapshot(2, 1, 2, new Bracket(8, 0L, 0L, 0L, 0L, 0L), new Bracket(512, 2L, 2L, 14L, 7L, 1024L));

        AllocatorStats allocator = script.summary().getAllocator();
        assertThat(allocator.getBrackets())
                .extracting(BracketStats::getOccupancy)
                .containsExactly(null, 0.5);
        assertThat(allocator.getTotals())
                .isEqualTo(new AllocatorTotals(16_384L, 1024L, 11_776L, 1L, 8192L, 8192L, null, 0.0625, 0.21875))
                .isEqualTo(script.replay().windows().get(0).getAllocator());
    }

    @Test
    void eachKindHasItsPhasesFinalPausesAndRates() {
        RunSummary summary = new Script()
                .gc(1, surviving(100, 100, 500L, 1000L))
                .gc(
                        2,
                        pausing(8 * MS)
                                .andThen(OLD)
                                .andThen(heap(900, 100, 1000))
                                .andThen(phases("Mark", 6, "Sweep", 2)))
                .gc(
                        3,
                        concurrent(90 * MS)
                                .andThen(OLD)
                                .andThen(heap(900, 300, 1000))
                                .andThen(phases("Sweep", 1, "TotalGC", 2)))
                .summary();

        assertThat(detail(summary, 0).getSurvival().getOfCommitted().getSurvival())
                .isEqualTo(0.2);
        KindDetail old = detail(summary, 1);
        assertThat(old.getAliveRate()).isEqualTo(0.2);
        assertThat(old.getFinalPauses()).isEqualTo(new PhaseTimes("TotalGC", 2L, 10.0, 2.0, 8.0, 5.0));
        assertThat(old.getPhases())
                .containsExactly(
                        new PhaseTimes("Mark", 1L, 6.0, 6.0, 6.0, 6.0),
                        new PhaseTimes("Sweep", 2L, 3.0, 1.0, 2.0, 1.5));
    }

    @Test
    void speedsFollowArksFormulasAndSkipAPhaseThatTookNoTime() {
        Consumer<GcCollection> young = surviving(400, 100, 1000L, 2000L).andThen(heap(4000, 3500, 9000));
        Consumer<GcCollection> old = young.andThen(OLD).andThen(gc -> {
            gc.setCollectSetBytes(750L);
            gc.setNativeMemory(NativeMemory.newBuilder().setBindingsBefore(30L).build());
        });
        RunSummary summary = new Script()
                .gc(1, young.andThen(phases("Mark", 1, "EvacuateSpace", 1, "UpdateReference", 2)))
                .gc(2, young.andThen(phases("Mark", 2, "EvacuateSpace", 5, "UpdateReference", 0)))
                .gc(3, old.andThen(phases("Mark", 8, "Sweep", 4, "EvacuateSpace", 10, "ClearNativeObject", 3)))
                .summary();

        assertThat(detail(summary, 0).getSpeeds()).isEqualTo(new GcSpeeds(750.0, 500.0, null, 150.0, 2000.0, null));
        assertThat(detail(summary, 1).getSpeeds()).isEqualTo(new GcSpeeds(500.0, 500.0, 1000.0, 100.0, null, 10.0));
        assertThat(summary.getNativeMemory().getBindingsBefore()).isEqualTo(30);
        assertThat(detail(new Script().gc(1).summary(), 0).getSpeeds()).isNull();
    }

    @Test
    void aFullGcIsLongStrictlyAboveFortyMillis() {
        Consumer<GcCollection> full = Script.kind(GcKind.full);
        Script script = new Script()
                .gc(1, pausing(40 * MS).andThen(full))
                .gc(2, pausing(40 * MS + 1).andThen(full))
                .gc(3, pausing(90 * MS).andThen(OLD));
        assertThat(script.summary().getLongFullGcs()).isEqualTo(1);
    }

    private static KindDetail detail(RunSummary summary, int kind) {
        return summary.getByKind().get(kind).getDetail();
    }
}
