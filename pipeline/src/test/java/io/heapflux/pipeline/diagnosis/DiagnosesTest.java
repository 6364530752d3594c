package io.heapflux.pipeline.diagnosis;

import static io.heapflux.pipeline.Script.MS;
import static io.heapflux.pipeline.diagnosis.Patient.MIB;
import static io.heapflux.pipeline.diagnosis.Patient.MINUTE;
import static io.heapflux.pipeline.diagnosis.Patient.full;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RecentGc;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DiagnosesTest {
    private final Patient jvm = new Patient();

    @Test
    void aConditionOpensOnceAndResolvesOnceThoughItWavers() {
        for (int round = 0; round < 5; round++) {
            jvm.every(1000, 2 * MINUTE, Script.pausing(150 * MS)).every(1000, 6 * MINUTE, Script.pausing(70 * MS));
        }
        jvm.calm(10 * MINUTE).script.events.get(40).setOrigin(new Origin("gc.log", 7L));
        jvm.start().setReprocessed(true);

        List<Alert> alerts = jvm.alerts(Rule.GC_OVERHEAD);

        assertThat(alerts)
                .extracting(Alert::getId)
                .containsExactly("run/40/gc-overhead", "run/40/gc-overhead/resolved");
        assertThat(alerts).extracting(Alert::getConditionId).containsOnly("run/40/gc-overhead");
        assertThat(alerts.get(0))
                .returns(
                        "The application was paused for 15% of the last 40 s, above the threshold of 10%",
                        Alert::getMessage)
                .returns(new Origin("gc.log", 7L), Alert::getOrigin)
                .returns(true, Alert::getReprocessed);
        assertThat(alerts.get(0).getAdvice()).contains("-XX:MaxGCPauseMillis");
        assertThat(alerts.get(0).getPrecedingGcs())
                .extracting(RecentGc::getTimeMs)
                .containsExactly(35_000L, 36_000L, 37_000L, 38_000L, 39_000L);
    }

    @Test
    void theEndOfARunResolvesAndTheEndOfAFileDoesNot() {
        jvm.every(1000, 3000, full(990, 980));
        assertThat(jvm.story(Rule.HEAP_EXHAUSTION)).containsExactly("open 2");
        jvm.script.end(4000);
        assertThat(jvm.story(Rule.HEAP_EXHAUSTION)).containsExactly("open 2", "resolved 4");
        assertThat(jvm.alerts(Rule.HEAP_EXHAUSTION).get(1).getMessage()).startsWith("The run ended");
    }

    @Test
    void fullCollectionsThatWereAskedForOrLeaveRoomAreNoExhaustion() {
        jvm.every(1000, 5000, full(990, 980).andThen(gc -> gc.setCause("System.gc()")))
                .every(1000, 5000, full(300, 295))
                .every(1000, 5000, full(990, 700));
        assertThat(jvm.story(Rule.HEAP_EXHAUSTION)).isEmpty();
    }

    @Test
    void aStormIsMeasuredAgainstTheRunsOwnHistory() {
        jvm.calm(5 * MINUTE).every(200, MINUTE, gc -> {}).calm(5 * MINUTE);
        assertThat(jvm.story(Rule.GC_STORM)).containsExactly("open 330", "resolved 480");
        assertThat(new Patient().every(200, 10 * MINUTE, gc -> {}).story(Rule.GC_STORM))
                .isEmpty();
        jvm.start().setCoverage(Coverage.filtered);
        assertThat(jvm.story(Rule.GC_STORM)).isEmpty();
    }

    @Test
    void lostEventsAndWrongTimesMakeNoStormOrOverhead() {
        Consumer<GcCollection> usual = Script.pausing(30 * MS);
        jvm.every(500, 10_000, usual).script.lose(2000);
        jvm.nowMs += 20 * MINUTE;
        jvm.every(500, 3 * MINUTE, usual)
                .script
                .gc(jvm.nowMs + 400 * MINUTE)
                .gc(jvm.nowMs)
                .gc(5);
        jvm.every(500, 5 * MINUTE, usual);
        assertThat(jvm.script.replay().alerts()).isEmpty();
    }

    @Test
    void repeatedHappeningsAreOneCondition() {
        jvm.every(60 * MINUTE, 24 * 60 * MINUTE, full(500, 100).andThen(gc -> gc.setCause("System.gc()")))
                .calm(121 * MINUTE);
        assertThat(jvm.story(Rule.EXPLICIT_GC)).containsExactly("open 3600", "resolved 93600");
        assertThat(jvm.alerts(Rule.EXPLICIT_GC).get(1).getMessage())
                .isEqualTo("It happened 24 times, and has not for 2 h");
    }

    @Test
    void aLogWithoutTimeStillShowsFailuresButNotPinnedRegions() {
        jvm.script.events.get(0).setEndNs(null);
        jvm.script.gc(-1, gc -> gc.setFailures(List.of("Evacuation Failure: Pinned")));
        for (int i = 0; i < 50; i++) {
            jvm.script.gc(-1, Script.pausing(190 * MS).andThen(gc -> gc.setFailures(List.of("To-space exhausted"))));
        }
        assertThat(jvm.script.replay().alerts()).extracting(Alert::getId).containsExactly("run/2/evacuation-failure");
    }

    @Test
    void aPauseIsStarvedOnlyFarBeyondItsProcessorTime() {
        jvm.every(
                        1000,
                        1000,
                        Script.pausing(150 * MS).andThen(gc -> gc.setCpu(new CpuTime(100 * MS, 20 * MS, 150 * MS))))
                .every(1000, 1000, Script.pausing(9 * MS).andThen(gc -> gc.setCpu(new CpuTime(0L, 0L, 10 * MS))))
                .every(
                        1000,
                        2000,
                        Script.pausing(900 * MS).andThen(gc -> gc.setCpu(new CpuTime(30 * MS, 10 * MS, 900 * MS))));
        assertThat(jvm.story(Rule.CPU_STARVED)).containsExactly("open 3");
        assertThat(jvm.alerts(Rule.LONG_GC).get(0).getAdvice()).contains("throttling");
    }

    @Test
    void stallsForMemoryCountAndRelocationsDoNot() {
        for (int second = 1; second <= 40; second++) {
            jvm.script.stall(second * 1000L, second <= 20 ? StallKind.relocation : StallKind.allocation, 20 * MS);
        }
        jvm.nowMs = 40_000;
        assertThat(jvm.calm(6 * MINUTE).story(Rule.ALLOCATION_STALLS)).containsExactly("open 30", "resolved 340");
    }

    @Test
    void promotionIsPrematureOnlyIfItDies() {
        Patient growing = new Patient();
        for (int round = 1; round <= 6; round++) {
            Consumer<GcCollection> young = Script.surviving(0, 5 * MIB, 10 * MIB, 10 * MIB);
            jvm.every(1000, 10_000, young).every(1000, 1000, full(200, 100));
            growing.every(1000, 10_000, young).every(1000, 1000, full(900, 50L * round));
        }
        assertThat(jvm.story(Rule.PREMATURE_PROMOTION)).containsExactly("open 44");
        assertThat(growing.story(Rule.PREMATURE_PROMOTION)).isEmpty();
    }

    @Test
    void freeSlotsMustLastToBeFragmentation() {
        long[] usedSlots = {10, 90, 10, 10, 10, 90, 90, 90, 90, 90, 90, 90};
        for (int minute = 0; minute < usedSlots.length; minute++) {
            jvm.script.snapshot(
                    (minute + 1) * MINUTE,
                    0,
                    0,
                    new Bracket(1024, 100L, 25_000L, 100_000L, usedSlots[minute] * 1000, 0L));
        }
        assertThat(jvm.story(Rule.FRAGMENTATION)).containsExactly("open 240", "resolved 600");
    }

    @Test
    void aSlowLeakOpensWithItsTimeToExhaustionAndResolvesWhenTheFloorFalls() {
        for (int hour = 1; hour <= 40; hour++) {
            jvm.every(60 * MINUTE, 1, full(900, 100 + 10L * hour));
        }
        jvm.every(60 * MINUTE, 1, full(900, 100));
        assertThat(jvm.story(Rule.LEAK)).containsExactly("open 39600", "resolved 147600");
        assertThat(jvm.alerts(Rule.LEAK).get(0).getMessage())
                .endsWith(
                        "from 110 MiB to 210 MiB in 10 h, and at that rate exhausts the 1000 MiB heap in about 3.29 days");
    }

    @Test
    void aStepAndGarbageBetweenOldCollectionsAreNoLeak() {
        for (int round = 0; round < 20; round++) {
            long floorMib = round < 10 ? 100 : 400;
            for (long mib = floorMib; mib < 950; mib += 10) {
                jvm.every(10_000, 1, Script.heap((mib + 40) * MIB, mib * MIB, 1000 * MIB));
            }
            jvm.every(1000, 1, full(990, round < 9 ? 100 : 400));
        }
        assertThat(jvm.story(Rule.LEAK)).isEmpty();
    }
}
