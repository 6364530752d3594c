package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.stats.RuntimeStats;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds one run's events, each seen once, into windows and summaries. Only its own events move its time. */
public final class RunStatistics {
    private static final long SUMMARY_PERIOD_NS = 60_000_000_000L;
    private static final long NS_PER_MS = 1_000_000;

    private final StageSettings settings;
    private final SharedWindows shared;
    private final RunFacts facts;
    private final RuntimeStats runtimeStats;
    private final WindowFold windows;
    private final Breakdowns breakdowns;
    private final StallStats stalls;
    private final AllocationMeter allocation;
    private final AllocationTally allocationCounters;
    private final KindStatistics kinds;
    private final @Nullable Long resumedAtSequence;
    private long events;
    private long lostEvents;
    private long lateEvents;
    private long misdatedEvents;
    private boolean ended;

    /** True for a copy that tries out a time which is not confirmed, so that all its windows are provisional. */
    private boolean tentative;

    public RunStatistics(StageSettings settings, @Nullable Long resumedAtSequence) {
        this.settings = settings;
        shared = new SharedWindows(List.of());
        this.resumedAtSequence = resumedAtSequence;
        facts = new RunFacts();
        runtimeStats = new RuntimeStats();
        windows = new WindowFold(settings, facts, shared);
        breakdowns = new Breakdowns(List.of());
        stalls = new StallStats();
        allocation = new AllocationMeter();
        allocationCounters = new AllocationTally(null);
        kinds = new KindStatistics();
    }

    public RunStatistics(StageSettings settings, RunCheckpoint state) {
        this(settings, new SharedWindows(state.getShared()), state);
    }

    private RunStatistics(StageSettings settings, SharedWindows shared, RunCheckpoint state) {
        this.settings = settings;
        this.shared = shared;
        resumedAtSequence = state.getResumedAtSequence();
        misdatedEvents = state.getMisdatedEvents();
        facts = new RunFacts(state);
        runtimeStats = new RuntimeStats(state.getRuntimeStats());
        windows = new WindowFold(settings, facts, shared, state.getWindows());
        breakdowns = new Breakdowns(state.getBreakdowns());
        stalls = new StallStats(state.getStalls(), state.getRelocationStalls());
        allocation = new AllocationMeter(state.getAllocation());
        allocationCounters = new AllocationTally(state.getAllocationCounters());
        kinds = new KindStatistics(state.getKinds());
        events = state.getEvents();
        lostEvents = state.getLostEvents();
        lateEvents = state.getLateEvents();
        ended = state.getEnded();
    }

    /** Folds an event. {@code lost} is the change in lost events that {@link SequenceTracker#admit} found. */
    public void add(RunIdentity run, FlatEvent event, long lost, boolean longGc, Results out) {
        events++;
        lostEvents += lost;
        if (lost > 0) {
            runtimeStats.markLoss();
            allocation.interrupt();
        }
        facts.noteCoverage(event);
        boolean late = ended || (event.endNs != UNKNOWN && windows.isClosed(event.endNs));
        long period = windows.nowNs() / SUMMARY_PERIOD_NS;
        if (late) {
            lateEvents++;
            out.lateEvents++;
            allocation.interrupt();
        } else {
            if (event.endNs != UNKNOWN) {
                advance(run, event.endNs, Math.max(0, event.pauseNs), lost > 0, out);
            }
            if (lost >= 0) {
                // What the collections that a source leaves out have freed is unknown, and so is the rate.
                if (event.body == Body.ALLOCATION || !run.isFiltered()) {
                    allocation.add(event, windows.open);
                }
                facts.noteHeap(event);
            }
        }
        count(event, late, longGc);
        if (event.body == Body.END) {
            publishOpenWindow(run, false, out);
            ended = true;
            out.summaries().add(summary(run, RunStatus.ended));
        } else if (!tentative
                && (events == 1 || (out.periodicSummaries && windows.nowNs() / SUMMARY_PERIOD_NS != period))) {
            out.summaries().add(summary(run, RunStatus.running));
        }
    }

    /** Publishes the open window and the summary as they stand, for a run that has fallen silent. */
    public void reportIdle(RunIdentity run, Results out) {
        publishOpenWindow(run, true, out);
        out.summaries().add(summary(run, ended ? RunStatus.ended : RunStatus.idle));
    }

    /** Publishes them as final, for a run whose state is about to be dropped. */
    public void reportEvicted(RunIdentity run, Results out) {
        if (!ended) {
            publishOpenWindow(run, false, out);
            out.summaries().add(summary(run, RunStatus.evicted));
        }
    }

    /** Returns a copy on which to try out an event whose time is not confirmed. All its windows are provisional. */
    public RunStatistics tentativeCopy() {
        RunCheckpoint state = new RunCheckpoint();
        saveTo(state);
        RunStatistics copy = new RunStatistics(settings, shared, state);
        copy.tentative = true;
        return copy;
    }

    /** Counts an event whose time was wrong. It is then added without a time, which puts it in the open window. */
    public void countMisdated() {
        misdatedEvents++;
    }

    /** Ends the open window and goes on at the time of a corrected clock, with no windows between the two. */
    public void restartAt(RunIdentity run, long timeNs, Results out) {
        publishOpenWindow(run, false, out);
        boolean openComplete = runtimeStats.isOpenWindowComplete();
        windows.restartAt(timeNs, openComplete, runtimeStats.restartAt(timeNs), events == 1);
        allocation.interrupt();
    }

    private void advance(RunIdentity run, long endNs, long pauseNs, boolean afterLoss, Results out) {
        // Spares making the observer for each event. A loss is marked already.
        if (!runtimeStats.isInOpenWindow(endNs)) {
            runtimeStats.advanceTo(
                    endNs,
                    afterLoss,
                    (first, count, complete) ->
                            windows.close(run, first, count, complete, endNs - pauseNs, tentative, out));
        }
        windows.moveTo(endNs, pauseNs);
    }

    private void count(FlatEvent event, boolean late, boolean longGc) {
        runtimeStats.add(event, late);
        Counters sums = late ? windows.closed : windows.open;
        sums.add(Counter.EVENTS, 1);
        sums.add(Counter.LONG_GCS, longGc ? 1 : 0);
        switch (event.body) {
            case COLLECTION -> {
                sums.addCollection(event);
                kinds.add(event);
                breakdowns.add(event);
            }
            case PAUSE -> breakdowns.add(event);
            case STALL -> stalls.add(event);
            case ALLOCATION -> allocationCounters.add(event);
            default -> {}
        }
        if (event.pauseNs > 0 && windows.hasTime()) {
            windows.utilisation.add(event.endNs == UNKNOWN ? windows.nowNs() : event.endNs, event.pauseNs);
        }
        if (!late) {
            windows.add(event);
        }
    }

    private void publishOpenWindow(RunIdentity run, boolean provisional, Results out) {
        if (windows.hasTime() && !ended) {
            windows.publishOpen(run, runtimeStats.isOpenWindowComplete(), provisional, out);
        }
    }

    /** A run that has lost events is not complete, whatever its source promised. */
    private Coverage coverage(@Nullable RunStart start) {
        Coverage promised = start == null ? Coverage.unknown : start.getCoverage();
        return promised == Coverage.complete && lostEvents > 0 ? Coverage.unknown : promised;
    }

    private RunSummary summary(RunIdentity run, RunStatus status) {
        RunSummary summary = new RunSummary();
        RunStart start = run.start();
        summary.setRun(run.run());
        summary.setService(run.service());
        summary.setInstance(run.instance());
        summary.setLabels(start == null ? Map.of() : start.getLabels());
        summary.setRuntime(run.runtime());
        summary.setRuntimeVersion(start == null ? null : start.getRuntimeVersion());
        summary.setCollector(run.collector());
        summary.setCoverage(coverage(start));
        summary.setImported(run.imported());
        summary.setStatus(status);
        summary.setProvisional(!ended && status != RunStatus.evicted);
        summary.setStartMs(windows.hasTime() ? windows.startNs() / NS_PER_MS : null);
        summary.setEndMs(windows.hasTime() ? windows.nowNs() / NS_PER_MS : null);
        summary.setEvents(events);
        summary.setLostEvents(lostEvents);
        summary.setLateEvents(lateEvents);
        summary.setMisdatedEvents(misdatedEvents);
        summary.setResumedAtSequence(resumedAtSequence);

        Counters sums = windows.runSoFar(runtimeStats.isOpenWindowComplete());
        summary.setCollections(sums.get(Counter.COLLECTIONS));
        summary.setFullCollections(sums.get(Counter.FULL_COLLECTIONS));
        summary.setBlockingCollections(sums.get(Counter.BLOCKING_COLLECTIONS));
        summary.setGcTimeMs(Rates.gcTimeMs(sums));
        summary.setBlockingTimeMs(Rates.blockingTimeMs(sums));
        summary.setLongGcs(sums.get(Counter.LONG_GCS));
        summary.setLongFullGcs(sums.get(Counter.LONG_FULL_GCS));
        summary.setSurvival(Rates.survival(sums));
        summary.setAliveRate(Rates.aliveRate(sums));
        summary.setAllocationBytesPerSecond(Rates.allocationBytesPerSecond(sums));
        summary.setPausedShare(facts.pausesKnown ? Rates.pausedShare(sums) : null);

        summary.setPromotedBytes(Rates.promotedBytes(sums));
        if (facts.pausesKnown && windows.hasTime() && !run.isFiltered() && facts.totals == null) {
            summary.setMinimumMutatorUtilisation(windows.utilisation.toRecords(windows.nowNs() - windows.startNs()));
        }
        DurationStats pauses = breakdowns.allPauses();
        summary.setPauses(facts.pausesKnown ? pauses.toRecord() : null);
        summary.setPauseHistogramNs(facts.pausesKnown ? pauses.toBuckets() : List.of());
        summary.setByKind(breakdowns.byKind(facts.pausesKnown, kinds));
        summary.setByCause(breakdowns.byCause(facts.pausesKnown));
        summary.setStalls(facts.stallsKnown ? stalls.waits().toRecord() : null);
        summary.setRelocationStalls(facts.stallsKnown ? stalls.relocations().toRecord() : null);
        facts.describeHeap(summary);
        summary.setAllocation(allocationCounters.toRecord());
        summary.setCountRate(runtimeStats.countRate());
        summary.setRollingCountRates(windows.hasTime() ? windows.rollingCountRates() : List.of());
        summary.setRolling(windows.rolling());
        summary.setRuntimeStats(runtimeStats.toMap());
        if (facts.totals != null) {
            ReportedTotals.describe(facts.totals, summary);
        }
        return summary;
    }

    public void saveTo(RunCheckpoint state) {
        state.setShared(shared.toState());
        facts.saveTo(state);
        state.setRuntimeStats(runtimeStats.toState());
        state.setWindows(windows.toState());
        state.setBreakdowns(breakdowns.toState());
        state.setStalls(stalls.waits().toState());
        state.setRelocationStalls(stalls.relocations().toState());
        state.setAllocation(allocation.toState());
        state.setAllocationCounters(allocationCounters.toState());
        state.setKinds(kinds.toState());
        state.setEvents(events);
        state.setLostEvents(lostEvents);
        state.setLateEvents(lateEvents);
        state.setMisdatedEvents(misdatedEvents);
        state.setResumedAtSequence(resumedAtSequence);
        state.setEnded(ended);
    }
}
