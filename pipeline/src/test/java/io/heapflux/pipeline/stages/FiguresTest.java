package io.heapflux.pipeline.stages;

import static io.heapflux.pipeline.Script.MS;
import static io.heapflux.pipeline.Script.concurrent;
import static io.heapflux.pipeline.Script.heap;
import static io.heapflux.pipeline.Script.pausing;
import static io.heapflux.pipeline.Script.surviving;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.Breakdown;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.SurvivalRates;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void survivalIsARatioOfSumsOverYoungCollectionsThatGiveIt() {
        RunSummary summary = new Script()
                .gc(1, surviving(50, 30, 100L, 1000L))
                .gc(2, surviving(50, 20, 900L, null))
                .gc(3)
                .gc(4, surviving(900, 900, 1000L, 1000L).andThen(gc -> gc.setKind(GcKind.mixed)))
                .summary();

        assertThat(summary.getSurvival().getOfUsed()).isEqualTo(new SurvivalRates(0.1, 0.05, 0.15));
        assertThat(summary.getSurvival().getOfCommitted()).isEqualTo(new SurvivalRates(0.05, 0.03, 0.08));
    }

    @Test
    void survivalIsCappedAtOneAndUnknownWithoutGenerations() {
        assertThat(new Script()
                        .gc(1, surviving(75, 50, 100L, null))
                        .summary()
                        .getSurvival()
                        .getOfUsed())
                .isEqualTo(new SurvivalRates(0.75, 0.5, 1.0));
        assertThat(new Script().gc(1).summary().getSurvival().getOfUsed()).isNull();
    }

    @Test
    void theAliveRateLeavesOutYoungCollections() {
        Script script = new Script().gc(1, heap(900, 800, 1000));
        assertThat(script.summary().getAliveRate()).isNull();

        script.gc(2, heap(900, 100, 1000).andThen(gc -> gc.setKind(GcKind.full)))
                .gc(3, heap(900, 900, 3000).andThen(gc -> gc.setKind(GcKind.old)));
        assertThat(script.summary().getAliveRate()).isEqualTo(0.25);
    }

    @Test
    void runtimeStatsTruncateSummedNanosAndCountAWholeBlockingCycle() {
        RunSummary summary = new Script()
                .start(0)
                .gc(1000, pausing(1_600_000).andThen(heap(100, 40, 200)))
                .gc(2000, pausing(1_600_000).andThen(heap(150, 50, 200)))
                .gc(3000, concurrent(500 * MS).andThen(heap(60, 30, 200)))
                .gc(12_000, concurrent(70 * MS).andThen(heap(45, 25, 200)).andThen(gc -> gc.setBlocking(true)))
                .summary();

        assertThat(summary.getRuntimeStats())
                .isEqualTo(Map.of(
                        "art.gc.gc-count", "4",
                        "art.gc.gc-time", "573",
                        "art.gc.bytes-allocated", "235",
                        "art.gc.bytes-freed", "210",
                        "art.gc.blocking-gc-count", "3",
                        "art.gc.blocking-gc-time", "73",
                        "art.gc.gc-count-rate-histogram", "3:1",
                        "art.gc.blocking-gc-count-rate-histogram", "2:1"));
        assertThat(summary.getPauses().getTotalMs()).isEqualTo(3.2);
        assertThat(summary.getBlockingTimeMs()).isEqualTo(73.2);
    }

    @Test
    void whatTheSourceDoesNotReportIsUnknownAndNotZero() {
        RunSummary summary = new Script()
                .start(0)
                .gc(15_000, concurrent(0).andThen(gc -> {
                    gc.setDurationNs(null);
                    gc.setPausesUnreported(true);
                    gc.setStallsUnreported(true);
                }))
                .summary();

        assertThat(summary)
                .extracting(
                        RunSummary::getPauses,
                        RunSummary::getStalls,
                        RunSummary::getPausedShare,
                        RunSummary::getGcTimeMs)
                .containsOnlyNulls();
        assertThat(summary.getRolling().getPausedShare()).isNull();
        assertThat(summary.getRuntimeStats())
                .doesNotContainKeys("art.gc.gc-time", "art.gc.bytes-freed", "art.gc.bytes-allocated");
    }

    @Test
    void stallsAreNotPausesAndRelocationIsKeptApart() {
        RunSummary summary = new Script()
                .stall(10, StallKind.allocation, 4 * MS)
                .stall(11, StallKind.collection, 5 * MS)
                .stall(12, StallKind.relocation, MS)
                .summary();

        assertThat(summary.getStalls().getTotalMs()).isEqualTo(9);
        assertThat(summary.getRelocationStalls().getCount()).isEqualTo(1);
        assertThat(summary.getPauses().getCount()).isZero();
        assertThat(summary.getPauses().getMaxMs()).isNull();
    }

    @Test
    void pausesAreGroupedByKindAndByCause() {
        RunSummary summary = new Script()
                .gc(1, pausing(2 * MS).andThen(gc -> gc.setCause("Allocation Failure")))
                .gc(
                        2,
                        pausing(9 * MS)
                                .andThen(gc -> gc.setCause("Allocation Failure"))
                                .andThen(gc -> gc.setKind(GcKind.full)))
                .gc(3, pausing(3 * MS).andThen(gc -> gc.setCause("GCLocker")))
                .pause(4, MS)
                .summary();

        assertThat(summary.getByKind())
                .extracting(
                        Breakdown::getName,
                        Breakdown::getCollections,
                        part -> part.getPauses().getTotalMs())
                .containsExactly(tuple("young", 2L, 5.0), tuple("full", 1L, 9.0), tuple("concurrent", 0L, 1.0));
        assertThat(summary.getByCause())
                .extracting(Breakdown::getName, part -> part.getPauses().getMaxMs())
                .containsExactly(tuple("Allocation Failure", 9.0), tuple("GCLocker", 3.0), tuple("Pause Remark", 1.0));
    }

    @Test
    void endlessCausesShareOneName() {
        Script script = new Script();
        for (int i = 0; i < 500; i++) {
            String cause = "cause " + i;
            script.gc(i, gc -> gc.setCause(cause));
        }
        assertThat(script.summary().getByCause()).hasSize(65).first().returns(436L, Breakdown::getCollections);
    }

    @Test
    void aPauseTakesItsShareOfEveryWindowThatItCovers() {
        Script script =
                new Script().start(5000).gc(32_000, pausing(24_000 * MS)).end(35_000);

        assertThat(script.replay().windows())
                .extracting(
                        RunWindow::getPausedShare, window -> window.getPauses().getCount())
                .containsExactly(tuple(0.4, 0L), tuple(1.0, 0L), tuple(0.4, 1L));
        assertThat(script.summary().getPausedShare()).isEqualTo(0.8);
    }

    @Test
    void allocationIsSpreadOverTheTimeSinceTheLastMeasurement() {
        Script script = new Script().start(0).gc(2000, heap(2000, 500, 9000)).gc(62_000, heap(3500, 500, 9000));

        assertThat(script.replay().windows())
                .extracting(RunWindow::getAllocationBytesPerSecond)
                .containsExactly(1000.0, null, 50.0);
        assertThat(script.summary().getAllocationBytesPerSecond()).isEqualTo(5000 / 62.0);
    }

    @Test
    void whatWasAllocatedBeforeTheRecordBeganIsNoRate() {
        Script script = new Script().lose(9).gc(1000, heap(8000, 7000, 9000)).gc(3000, heap(7200, 7000, 9000));
        assertThat(script.summary().getAllocationBytesPerSecond()).isEqualTo(100);
    }

    @Test
    void anAllocationCounterTakesThePlaceOfHeapSizes() {
        RunSummary summary = new Script()
                .start(0)
                .allocation(1000, 700)
                .gc(1001, heap(700, 100, 900))
                .allocation(4000, 100)
                .summary();

        assertThat(summary.getAllocationBytesPerSecond()).isEqualTo(200);
        assertThat(summary.getRuntimeStats()).containsEntry("art.gc.bytes-allocated", "800");
    }
}
