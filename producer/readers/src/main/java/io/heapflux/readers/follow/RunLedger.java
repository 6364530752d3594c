package io.heapflux.readers.follow;

import io.heapflux.schemas.collector.RunMark;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a reader's events the ids and numbers under which their runs are published. These differ from the reader's
 * once a restarted collector finds that a log's beginning is gone, or a missing part has left a gap.
 */
final class RunLedger implements Consumer<Event> {
    /** Bounds the memory for a device's log, whose processes end without saying so. */
    private static final int MAX_RUNS = 4096;

    private static final long GAP_OF_UNKNOWN_SIZE = -1;

    private final Consumer<Event> sink;
    private final @Nullable String instance;
    private final ToLongFunction<Event> shiftOfUndatedRun;
    /** By the reader's id, the least recently active first. */
    private final Map<String, RunMark> runs = new LinkedHashMap<>(16, 0.75f, true);
    /** Runs from before the restart that the reader has not come upon yet. */
    private final List<RunMark> awaited = new ArrayList<>();
    /** The reader's ids of runs whose latest published events it still holds back. */
    private final Set<String> behind = new HashSet<>();

    private boolean muted;
    private long gap;

    /** The instance, if one is given, replaces the reader's. */
    RunLedger(Consumer<Event> sink, @Nullable String instance, ToLongFunction<Event> shiftOfUndatedRun) {
        this.sink = sink;
        this.instance = instance;
        this.shiftOfUndatedRun = shiftOfUndatedRun;
    }

    /** From here to {@link #unmute} the reader goes over what was published before the restart. */
    void mute() {
        muted = true;
    }

    /** Continues the saved runs with those that the reader has found again. */
    void unmute(List<RunMark> saved) {
        muted = false;
        awaited.addAll(saved);
        List<RunMark> found = new ArrayList<>(runs.values());
        Collections.reverse(found);
        // The surest sign goes first, so that a weaker one cannot take a run that it would have placed.
        List<BiPredicate<RunMark, RunMark>> signs = List.of(
                RunLedger::haveOneParsedId,
                (old, again) -> old.getLastEventHash() == again.getLastEventHash(),
                (old, again) -> !old.getEnded() && !again.getEnded() && mayBeOneProcess(old, again));
        for (BiPredicate<RunMark, RunMark> sign : signs) {
            found.removeIf(again -> {
                RunMark old = takeAwaited(again, sign);
                if (old != null && old.getLastEventHash() != again.getLastEventHash()) {
                    behind.add(again.getParsedRun());
                }
                return old != null;
            });
        }
        awaited.removeIf(RunMark::getEnded);
    }

    /** Says that the lines to come are not those of any process from before the restart. */
    void forgetAwaited() {
        awaited.clear();
    }

    /** Makes the next event show that this many were lost before it. */
    void countGap(long events) {
        gap = events;
    }

    /** Says that lines may be missing. One event counts as lost if the run was silent for unusually long. */
    void suspectGap() {
        gap = GAP_OF_UNKNOWN_SIZE;
    }

    List<RunMark> marks() {
        return Stream.concat(awaited.stream(), runs.values().stream()).toList();
    }

    @Override
    public void accept(Event event) {
        RunStart start = event.getStart();
        if (start != null && begin(event, start)) {
            return;
        }
        RunMark run = runs.get(event.getRun());
        if (run == null || wasPublished(event, run)) {
            return;
        }
        Long endNs = event.getEndNs();
        Long lastEndNs = run.getLastEndNs();
        long silenceNs = endNs == null || lastEndNs == null ? 0 : endNs - lastEndNs;
        long lost = gap == GAP_OF_UNKNOWN_SIZE ? (silenceNs > 2 * run.getLongestSilenceNs() ? 1 : 0) : gap;
        gap = 0;
        event.setRun(run.getRun());
        event.setSequence(run.getNextSequence() + (start == null ? lost : 0));
        run.setNextSequence(event.getSequence() + 1);
        run.setLastEndNs(endNs);
        run.setLastEventHash(hash(event));
        run.setLongestSilenceNs(Math.max(run.getLongestSilenceNs(), silenceNs));
        run.setEnded(event.getEnd() != null);
        if (!muted) {
            event.setEndNs(endNs == null ? null : endNs + run.getShiftNs());
            sink.accept(event);
        }
    }

    /** Returns true if the run is an old one, whose start is not sent again. */
    private boolean begin(Event event, RunStart start) {
        runs.values().removeIf(RunMark::getEnded);
        if (runs.size() == MAX_RUNS) {
            runs.remove(runs.keySet().iterator().next());
        }
        RunMark run = new RunMark(
                event.getRun(), event.getRuntime(), event.getRun(), start.getInstance(), 0L, null, 0, 0L, 0L, false);
        runs.put(event.getRun(), run);
        boolean inMidLife = start.getUsedBytes() == null;
        if (takeAwaited(run, inMidLife ? RunLedger::mayBeOneProcess : RunLedger::haveOneParsedId) != null) {
            behind.add(event.getRun());
            return true;
        }
        run.setShiftNs(
                !muted && UndatedRuns.isUndated(event)
                        ? shiftOfUndatedRun.applyAsLong(event)
                        : UndatedRuns.zoneShiftNs(event));
        start.setImported(false);
        start.setInstance(instance == null ? start.getInstance() : instance);
        return false;
    }

    private boolean wasPublished(Event event, RunMark run) {
        if (!behind.contains(event.getRun())) {
            return run.getEnded();
        }
        Long endNs = event.getEndNs();
        Long lastEndNs = run.getLastEndNs();
        boolean isLast = hash(event) == run.getLastEventHash();
        boolean earlier = !isLast && endNs != null && lastEndNs != null && endNs <= lastEndNs;
        if (!earlier) {
            behind.remove(event.getRun());
        }
        return isLast || earlier || run.getEnded();
    }

    /** Lets the latest awaited run that fits take the place of one that was found. */
    private @Nullable RunMark takeAwaited(RunMark found, BiPredicate<RunMark, RunMark> fits) {
        for (int i = awaited.size() - 1; i >= 0; i--) {
            if (fits.test(awaited.get(i), found)) {
                RunMark old = awaited.remove(i);
                old.setParsedRun(found.getParsedRun());
                runs.put(found.getParsedRun(), old);
                return old;
            }
        }
        return null;
    }

    private static boolean haveOneParsedId(RunMark old, RunMark found) {
        return old.getParsedRun().equals(found.getParsedRun());
    }

    private static boolean mayBeOneProcess(RunMark old, RunMark found) {
        return old.getRuntime().equals(found.getRuntime())
                && (old.getParsedInstance() == null
                        || found.getParsedInstance() == null
                        || old.getParsedInstance().equals(found.getParsedInstance()));
    }

    /** Hashes only what a reader gives alike with and without the log's header. */
    static int hash(Event event) {
        GcCollection collection = event.getCollection();
        Pause pause = event.getPause();
        Stall stall = event.getStall();
        return Objects.hash(
                event.getEndNs(),
                collection == null ? null : Arrays.asList(collection.getGcId(), collection.getPauseNs()),
                pause == null ? null : pause.getDurationNs(),
                stall == null ? null : stall.getDurationNs(),
                event.getEnd() != null);
    }
}
