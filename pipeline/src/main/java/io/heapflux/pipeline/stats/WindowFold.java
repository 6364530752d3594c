package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.stats.Windows.LENGTH_MS;
import static io.heapflux.schemas.stats.Windows.LENGTH_NS;
import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.Rolling;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.state.WindowState;
import io.heapflux.schemas.stats.Windows;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A run's time, its open window, and the sums and rolling spans of its closed ones. */
final class WindowFold {
    final Counters open;
    /** The closed windows, and the late events that belong to none. */
    final Counters closed;

    final MutatorUtilisation utilisation;

    private final WindowExtras extras;
    private final DurationStats pauses;
    private final StallStats stalls;
    private final AllocationTally allocation;
    private final RunFacts facts;
    private final SharedWindows shared;
    private List<RollingSpan> spans;
    private long startNs = UNKNOWN;
    private long nowNs = UNKNOWN;

    WindowFold(StageSettings settings, RunFacts facts, SharedWindows shared) {
        this.shared = shared;
        this.facts = facts;
        open = new Counters();
        closed = new Counters();
        utilisation = new MutatorUtilisation();
        extras = new WindowExtras();
        pauses = new DurationStats();
        stalls = new StallStats();
        allocation = new AllocationTally(null);
        spans = spansOf(settings, RollingSpan::new);
    }

    WindowFold(StageSettings settings, RunFacts facts, SharedWindows shared, WindowState state) {
        this.shared = shared;
        this.facts = facts;
        open = new Counters(state.getOpenCounters());
        closed = new Counters(state.getClosedCounters());
        utilisation = new MutatorUtilisation(state);
        extras = new WindowExtras(state);
        pauses = new DurationStats(state.getPauses());
        stalls = new StallStats(state.getStalls(), state.getRelocationStalls());
        allocation = new AllocationTally(state.getAllocation());
        spans = spansOf(settings, (windows, width) -> RollingSpan.restore(windows, width, state.getRolling()));
        startNs = unboxed(state.getStartNs());
        nowNs = unboxed(state.getNowNs());
    }

    /** An hour of all counters would be most of a run's memory and checkpoint, so only the shortest span has rates. */
    private static List<RollingSpan> spansOf(StageSettings settings, BiFunction<Long, Integer, RollingSpan> make) {
        List<RollingSpan> spans = new ArrayList<>(settings.rollingSpansMs().size());
        for (long spanMs : settings.rollingSpansMs()) {
            spans.add(make.apply(spanMs / LENGTH_MS, spans.isEmpty() ? Counter.COUNT : Counter.COUNT_RATE_WIDTH));
        }
        return spans;
    }

    boolean hasTime() {
        return nowNs != UNKNOWN;
    }

    long startNs() {
        return startNs;
    }

    long nowNs() {
        return nowNs;
    }

    boolean isClosed(long timeNs) {
        return timeNs < nowNs && Windows.indexOf(timeNs) < Windows.indexOf(nowNs);
    }

    /** Moves time to an event in the open window, and counts the part of its pause that lies there. */
    void moveTo(long endNs, long pauseNs) {
        startNs = hasTime() ? Math.min(startNs, endNs) : endNs;
        nowNs = Math.max(nowNs, endNs);
        open.add(Counter.PAUSED_NS, Math.min(pauseNs, endNs - observedFrom(Windows.indexOf(endNs))));
    }

    /** Counts the event's pause, stall or allocation counters whole in the open window. */
    void add(FlatEvent event) {
        extras.add(event);
        if (event.pauseNs != UNKNOWN) {
            pauses.add(event.pauseNs);
        } else if (event.body == Body.STALL) {
            stalls.add(event);
        } else if (event.body == Body.ALLOCATION) {
            allocation.add(event);
        }
    }

    /**
     * Closes the open window, or a stretch of empty ones after it. The event that closes them paused from
     * {@code pauseStartNs} on, and so may have taken up their end.
     */
    void close(
            RunIdentity run,
            long first,
            long count,
            boolean complete,
            long pauseStartNs,
            boolean provisional,
            Results out) {
        long endNs = (first + count) * LENGTH_NS;
        long observedNs = endNs - observedFrom(first);
        open.add(Counter.PAUSED_NS, Math.max(0, Math.min(observedNs, endNs - pauseStartNs)));
        setObserved(open, observedNs, count, complete);
        closed.add(open, 1);
        if (count == 1) {
            roll(1, open);
        } else {
            rollEmpty(count, open.get(Counter.PAUSED_NS), complete);
        }
        shared.publish(run, toRecord(run, first, count, open, provisional), open, pauses, out);
        clearOpen();
    }

    private void clearOpen() {
        open.clear();
        pauses.clear();
        extras.clear();
        stalls.clear();
        allocation.clear();
    }

    /** Goes on at the time of a corrected clock. The rolling spans start afresh, as their windows are of the wrong one. */
    void restartAt(long timeNs, boolean openComplete, long windowsTakenBack, boolean startWasWrong) {
        closed.add(openSoFar(openComplete), 1);
        closed.add(Counter.OBSERVED_NS, -windowsTakenBack * LENGTH_NS);
        clearOpen();
        utilisation.forgetRecentPauses();
        spans = spans.stream().map(RollingSpan::emptied).toList();
        startNs = startWasWrong ? timeNs : Math.min(startNs, timeNs);
        nowNs = timeNs;
    }

    private void rollEmpty(long count, long pausedNs, boolean complete) {
        long whollyPaused = Math.min(count - 1, pausedNs / LENGTH_NS);
        rollEmptyAlike(count - whollyPaused - 1, 0, complete);
        rollEmptyAlike(1, pausedNs - whollyPaused * LENGTH_NS, complete);
        rollEmptyAlike(whollyPaused, LENGTH_NS, complete);
    }

    private void rollEmptyAlike(long count, long pausedNs, boolean complete) {
        if (count > 0) {
            Counters each = new Counters();
            each.set(Counter.PAUSED_NS, pausedNs);
            setObserved(each, LENGTH_NS, 1, complete);
            roll(count, each);
        }
    }

    private void roll(long count, Counters each) {
        for (RollingSpan span : spans) {
            span.add(count, each);
        }
    }

    /** Windows that lost events may have lost pauses, so their time stays out of the paused share. */
    private static void setObserved(Counters sums, long observedNs, long count, boolean complete) {
        if (complete) {
            sums.set(Counter.OBSERVED_NS, observedNs);
        } else {
            sums.set(Counter.INCOMPLETE_WINDOWS, count);
            sums.set(Counter.PAUSED_NS, 0);
        }
    }

    private long observedFrom(long window) {
        return Math.max(startNs, window * LENGTH_NS);
    }

    /** Publishes the open window as far as time has come. It stays open. */
    void publishOpen(RunIdentity run, boolean complete, boolean provisional, Results out) {
        Counters sums = openSoFar(complete);
        shared.publish(run, toRecord(run, Windows.indexOf(nowNs), 1, sums, provisional), sums, pauses, out);
    }

    Counters runSoFar(boolean openComplete) {
        Counters sums = openSoFar(openComplete);
        sums.add(closed, 1);
        return sums;
    }

    private Counters openSoFar(boolean complete) {
        Counters sums = new Counters();
        sums.add(open, 1);
        setObserved(sums, hasTime() ? nowNs - observedFrom(Windows.indexOf(nowNs)) : 0, 1, complete);
        return sums;
    }

    List<CountRate> rollingCountRates() {
        List<CountRate> countRates = new ArrayList<>(spans.size());
        for (RollingSpan span : spans) {
            countRates.add(span.countRate());
        }
        return countRates;
    }

    @Nullable
    Rolling rolling() {
        return spans.get(0).rates(facts.pausesKnown);
    }

    private RunWindow toRecord(RunIdentity run, long first, long count, Counters sums, boolean provisional) {
        RunWindow window = new RunWindow();
        window.setRun(run.run());
        window.setService(run.service());
        window.setInstance(run.instance());
        window.setRuntime(run.runtime());
        window.setImported(run.imported());
        window.setStartMs(first * LENGTH_MS);
        window.setEndMs((first + count) * LENGTH_MS);
        window.setWindowCount(count);
        window.setProvisional(provisional);
        window.setEvents(sums.get(Counter.EVENTS));
        window.setComplete(sums.get(Counter.INCOMPLETE_WINDOWS) == 0);
        window.setCollections(sums.get(Counter.COLLECTIONS));
        window.setFullCollections(sums.get(Counter.FULL_COLLECTIONS));
        window.setBlockingCollections(sums.get(Counter.BLOCKING_COLLECTIONS));
        window.setGcTimeMs(Rates.gcTimeMs(sums));
        window.setBlockingTimeMs(Rates.blockingTimeMs(sums));
        window.setLongGcs(sums.get(Counter.LONG_GCS));
        window.setPauses(facts.pausesKnown ? pauses.toRecord() : null);
        window.setPauseHistogramNs(facts.pausesKnown ? pauses.toBuckets() : List.of());
        window.setStalls(facts.stallsKnown ? stalls.waits().toRecord() : null);
        window.setRelocationStalls(facts.stallsKnown ? stalls.relocations().toRecord() : null);
        window.setSurvival(Rates.survival(sums));
        window.setAliveRate(Rates.aliveRate(sums));
        window.setAllocationBytesPerSecond(Rates.allocationBytesPerSecond(sums));
        window.setPausedShare(facts.pausesKnown ? Rates.pausedShare(sums) : null);
        window.setHeapUsedBytes(boxed(facts.heapUsedBytes));
        window.setHeapCommittedBytes(boxed(facts.heapCommittedBytes));
        window.setAllocation(allocation.toRecord());
        window.setAllocator(facts.allocator);
        window.setRollingCountRates(rollingCountRates());
        window.setRolling(rolling());
        window.setPromotedBytes(Rates.promotedBytes(sums));
        window.setAllocatedBytes(Rates.allocatedBytes(sums));
        extras.describe(window);
        return window;
    }

    WindowState toState() {
        WindowState state = new WindowState();
        state.setStartNs(boxed(startNs));
        state.setNowNs(boxed(nowNs));
        state.setOpenCounters(open.toState());
        state.setClosedCounters(closed.toState());
        state.setPauses(pauses.toState());
        state.setStalls(stalls.waits().toState());
        state.setRelocationStalls(stalls.relocations().toState());
        state.setRolling(spans.stream().map(RollingSpan::toState).toList());
        state.setAllocation(allocation.toState());
        extras.saveTo(state);
        utilisation.saveTo(state);
        return state;
    }
}
