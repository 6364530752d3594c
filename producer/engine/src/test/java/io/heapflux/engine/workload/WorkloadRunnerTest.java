package io.heapflux.engine.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.heapflux.engine.EventContract;
import io.heapflux.engine.HeapClock;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class WorkloadRunnerTest {
    private static final long MB = 1 << 20;

    @Test
    void steadyCollectsRegularlyAndKeepsAFlatLiveSet() {
        List<Event> events = fastForward(Workload.STEADY, 1, 600);

        EventContract.check(events);
        assertThat(events.get(events.size() - 1).getEndNs() - events.get(0).getEndNs())
                .isGreaterThanOrEqualTo(600_000_000_000L);
        assertThat(collections(events, GcKind.young))
                .hasSizeBetween(300, 600)
                .allMatch(gc -> gc.getCopiedBytes() > 100_000)
                .filteredOn(gc -> gc.getGcId() > 0)
                .allMatch(gc -> gc.getPromotedBytes() > 20_000);
        assertThat(collections(events, GcKind.full))
                .hasSizeBetween(2, 10)
                .allSatisfy(gc -> assertThat(gc.getHeap().getUsedAfterBytes()).isBetween(3 * MB, 4 * MB));
    }

    @Test
    void burstIsSteadyForFourMinutesAndThenStormsOverALargeLiveSet() {
        List<Event> calm = fastForward(Workload.BURST, 1, 240);
        List<Event> all = fastForward(Workload.BURST, 1, 255);

        EventContract.check(all);
        int calmCount = collections(calm, GcKind.young).size();
        int stormCount = collections(all, GcKind.young).size() - calmCount;
        assertThat(stormCount / 15.0).isGreaterThan(5 * calmCount / 240.0);
        assertThat(collections(calm, GcKind.full)).allMatch(gc -> gc.getHeap().getUsedAfterBytes() < 4 * MB);
        assertThat(collections(all, GcKind.full)).anyMatch(gc -> gc.getHeap().getUsedAfterBytes() > 36 * MB);
    }

    @Test
    void burstGivesItsMemoryBackAfterTheStorm() {
        List<GcCollection> full = collections(fastForward(Workload.BURST, 2, 301), GcKind.full);

        assertThat(full.get(full.size() - 1).getHeap().getUsedAfterBytes()).isLessThan(4 * MB);
    }

    @Test
    void theSeedDecidesTheCollectionsButNotTheRunId() {
        List<Event> first = fastForward(Workload.STEADY, 7, 100);
        List<Event> second = fastForward(Workload.STEADY, 7, 100);

        assertThat(byteCounts(second))
                .isEqualTo(byteCounts(first))
                .isNotEqualTo(byteCounts(fastForward(Workload.STEADY, 8, 100)));
        assertThat(second.get(0).getRun()).isNotEqualTo(first.get(0).getRun());
    }

    @Test
    void anEndlessRunEndsWhenToldToStop() {
        List<Event> events = new ArrayList<>();
        WorkloadRunner.run(
                settings(Workload.STEADY, 1, null, true, Duration.ZERO), events::add, () -> events.size() > 10);

        EventContract.check(events);
        assertThat(events).hasSizeBetween(13, 14);
    }

    @Test
    void aHeadStartBeginsInThePastAndNeverRunsAheadOfTheWallClock() {
        Duration headStart = Duration.ofSeconds(30);
        HeapClock wall = HeapClock.system();
        List<Event> events = new ArrayList<>();
        List<Long> leadNs = new ArrayList<>();
        WorkloadRunner.run(
                settings(Workload.STEADY, 1, headStart.plusMillis(300), false, headStart),
                event -> {
                    events.add(event);
                    leadNs.add(event.getEndNs() - wall.nowNs());
                },
                () -> false);

        // The two clocks are set from the wall clock at different moments.
        long toleranceNs = 100_000_000;
        EventContract.check(events);
        assertThat(leadNs.get(0)).isLessThan(-headStart.toNanos() + toleranceNs);
        assertThat(leadNs).allMatch(lead -> lead < toleranceNs);
        assertThat(events.get(events.size() - 1).getEndNs() - events.get(0).getEndNs())
                .isGreaterThanOrEqualTo(headStart.plusMillis(300).toNanos());
    }

    @Test
    void aNegativeLengthIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> fastForward(Workload.STEADY, 1, -1));
    }

    private static List<Event> fastForward(Workload workload, long seed, int seconds) {
        List<Event> events = new ArrayList<>();
        WorkloadRunner.run(
                settings(workload, seed, Duration.ofSeconds(seconds), true, Duration.ZERO), events::add, () -> false);
        return events;
    }

    private static WorkloadSettings settings(
            Workload workload, long seed, Duration length, boolean fastForward, Duration headStart) {
        return new WorkloadSettings(workload, seed, workload.label(), "one", Map.of(), length, fastForward, headStart);
    }

    private static List<GcCollection> collections(List<Event> events, GcKind kind) {
        return events.stream()
                .map(Event::getCollection)
                .filter(gc -> gc != null && gc.getKind() == kind)
                .toList();
    }

    private static List<List<Object>> byteCounts(List<Event> events) {
        return events.stream()
                .map(Event::getCollection)
                .filter(Objects::nonNull)
                .map(gc -> List.<Object>of(gc.getKind(), gc.getSpaces(), gc.getCopiedBytes(), gc.getPromotedBytes()))
                .toList();
    }
}
