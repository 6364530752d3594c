package io.heapflux.engine.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.heapflux.engine.EventContract;
import io.heapflux.engine.HeapClock;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
                .filteredOn(gc -> gc.getPromotedBytes() > 20_000)
                .hasSizeGreaterThan(300);
        assertThat(collections(events, GcKind.full)).isEmpty();
        assertThat(collections(events, GcKind.old))
                .hasSizeBetween(2, 10)
                .noneMatch(GcCollection::getBlocking)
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
        assertThat(collections(calm, GcKind.old)).allMatch(gc -> gc.getHeap().getUsedAfterBytes() < 4 * MB);
        assertThat(collections(all, GcKind.old)).anyMatch(gc -> gc.getHeap().getUsedAfterBytes() > 36 * MB);
    }

    @Test
    void burstGivesItsMemoryBackAfterTheStorm() {
        List<GcCollection> full = collections(fastForward(Workload.BURST, 2, 301), GcKind.old);

        assertThat(full.get(full.size() - 1).getHeap().getUsedAfterBytes()).isLessThan(4 * MB);
    }

    @Test
    void leakRaisesTheFloorAtEveryOldCollection() {
        List<Long> floors = floors(fastForward(Workload.LEAK, 3, 900));

        assertThat(floors).hasSizeGreaterThan(4).isSorted();
        assertThat(floors.get(floors.size() - 1)).isGreaterThan(30 * MB);
    }

    @Test
    void promotionPromotesMuchAndKeepsLittle() {
        List<Event> events = fastForward(Workload.PROMOTION, 4, 120);

        long promotedBytes = collections(events, GcKind.young).stream()
                .mapToLong(GcCollection::getPromotedBytes)
                .sum();
        long allocatedBytes = events.stream()
                .map(Event::getAllocation)
                .filter(Objects::nonNull)
                .mapToLong(Allocation::getAllocatedBytes)
                .sum();
        assertThat(promotedBytes).isGreaterThan(allocatedBytes / 3);
        assertThat(floors(events)).hasSizeGreaterThan(10).allMatch(bytes -> bytes < 12 * MB);
    }

    @Test
    void fragmentationLeavesMostOfTheOldSpaceEmpty() {
        List<GcCollection> old = collections(fastForward(Workload.FRAGMENTATION, 5, 400), GcKind.old);

        Usage space = old.get(old.size() - 1).getSpaces().get(1).getUsage();
        assertThat(space.getCommittedAfterBytes()).isGreaterThan(30 * MB).isGreaterThan(3 * space.getUsedAfterBytes());
    }

    @Test
    void fiveMinutesOfMobileHoldEveryKindOfCollection() {
        List<Event> events = fastForward(Workload.MOBILE, 6, 300);

        assertThat(events.stream().collect(Collectors.groupingBy(Event::getRun)).values())
                .hasSize(4)
                .allSatisfy(EventContract::check);
        assertThat(collections(events, GcKind.young))
                .anyMatch(gc -> gc.getAppState().getStartingUp())
                .anyMatch(gc -> gc.getAppState().getIdle());
        assertThat(collections(events, GcKind.old))
                .filteredOn(gc -> gc.getPauseNs() == null)
                .anyMatch(GcCollection::getBlocking)
                .anyMatch(gc -> !gc.getBlocking());
        assertThat(collections(events, GcKind.full))
                .isNotEmpty()
                .allMatch(gc -> gc.getAppState().getBackground());
        assertThat(collections(events, GcKind.shared))
                .extracting(GcCollection::getName)
                .contains("SharedGC", "SharedCompressGC");
    }

    @ParameterizedTest
    @EnumSource(names = {"STEADY", "TREES", "MOBILE"})
    void theSeedDecidesTheCollectionsButNotTheRunId(Workload workload) {
        List<Event> first = fastForward(workload, 7, 100);
        List<Event> second = fastForward(workload, 7, 100);

        assertThat(byteCounts(second))
                .isEqualTo(byteCounts(first))
                .isNotEqualTo(byteCounts(fastForward(workload, 8, 100)));
        assertThat(second.get(0).getRun()).isNotEqualTo(first.get(0).getRun());
    }

    @Test
    void anEndlessRunEndsWhenToldToStop() {
        List<Event> events = new ArrayList<>();
        WorkloadRunner.run(
                settings(Workload.STEADY, 1, null, true, Duration.ZERO), events::add, () -> events.size() > 10);

        EventContract.check(events);
        assertThat(events).hasSizeBetween(14, 15);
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

    private static List<Long> floors(List<Event> events) {
        return collections(events, GcKind.old).stream()
                .map(gc -> gc.getHeap().getUsedAfterBytes())
                .toList();
    }

    private static List<List<Object>> byteCounts(List<Event> events) {
        return events.stream()
                .map(Event::getCollection)
                .filter(Objects::nonNull)
                .map(gc ->
                        Arrays.<Object>asList(gc.getKind(), gc.getSpaces(), gc.getCopiedBytes(), gc.getPromotedBytes()))
                .toList();
    }
}
