package io.heapflux.readers.follow;

import io.heapflux.readers.text.CatchUp;
import io.heapflux.readers.text.Continuity;
import io.heapflux.schemas.collector.LostRange;
import io.heapflux.schemas.collector.RunMark;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a reader's events the ids and numbers under which their runs are published. These differ from the reader's
 * once a restarted collector finds that a log's beginning is gone. The gaps that the reader leaves for lost
 * GCs are kept.
 */
final class RunLedger implements Consumer<Event> {
    /** Bounds the memory for a device's log, whose processes end without saying so. */
    private static final int MAX_RUNS = 4096;

    private static final int MAX_LOST_RANGES = 16;

    /** What a reader holds back is no further apart than this. */
    private static final long HELD_NS = TimeUnit.MINUTES.toNanos(1);

    /** What is known of a run only since the restart. */
    private static final class Reading {
        long nextSequence;

        /** Unless it is 0, the reader repeats published events, back to this long before the last. */
        long repeatsNs;

        @Nullable
        CatchUp catchUp;
    }

    private final Consumer<Event> sink;
    private final Continuity continuity;
    private final @Nullable String instance;
    private final ToLongFunction<Event> shiftOfUndatedRun;
    /** By the reader's id, the least recently active first. */
    private final Map<String, RunMark> runs = new LinkedHashMap<>(16, 0.75f, true);
    /** Runs from before the restart that the reader has not come upon yet. */
    private final List<RunMark> awaited = new ArrayList<>();
    /** By the reader's id. */
    private final Map<String, Reading> readings = new HashMap<>();

    private boolean muted;
    private boolean gapSuspected;

    /** The instance, if one is given, replaces the reader's. */
    RunLedger(
            Consumer<Event> sink,
            @Nullable String instance,
            ToLongFunction<Event> shiftOfUndatedRun,
            Continuity continuity) {
        this.continuity = continuity;
        this.sink = sink;
        this.instance = instance;
        this.shiftOfUndatedRun = shiftOfUndatedRun;
    }

    /** From here to {@link #unmute} the reader goes over what was published before the restart. */
    void mute() {
        muted = true;
    }

    /**
     * Continues the saved runs with those that the reader has found again.
     *
     * @param level the reader has given all that was published, and holds none of it back
     */
    void unmute(List<RunMark> saved, boolean level) {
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
                if (old != null && !level && old.getLastEventHash() != again.getLastEventHash()) {
                    readingOf(again.getParsedRun()).repeatsNs = HELD_NS;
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

    /** Says that lines without GC ids may be missing. One event counts as lost if the run was silent for unusually long. */
    void suspectGap() {
        gapSuspected = true;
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
        if (run == null) {
            return;
        }
        Reading reading = readingOf(event.getRun());
        long skipped = event.getSequence() - reading.nextSequence;
        reading.nextSequence = Math.max(reading.nextSequence, event.getSequence() + 1);
        if (wasPublished(event, run, reading)) {
            return;
        }
        Long endNs = event.getEndNs();
        Long lastEndNs = run.getLastEndNs();
        long silenceNs = endNs == null || lastEndNs == null ? 0 : endNs - lastEndNs;
        boolean suspect = gapSuspected && start == null && skipped == 0 && silenceNs > 2 * run.getLongestSilenceNs();
        gapSuspected = false;
        event.setRun(run.getRun());
        event.setSequence(number(run, suspect ? 1 : skipped));
        run.setLastEndNs(endNs);
        run.setLastEventHash(hash(event));
        run.setLongestSilenceNs(Math.max(run.getLongestSilenceNs(), silenceNs));
        run.setEnded(event.getEnd() != null);
        if (!muted) {
            event.setEndNs(endNs == null ? null : publishedNs(endNs + UndatedRuns.shiftOf(event, run), run, reading));
            sink.accept(event);
        }
    }

    /** Returns the next number but so many. A GC that was taken for lost has skipped back, and gets that number. */
    private static long number(RunMark run, long skipped) {
        long next = run.getNextSequence();
        if (skipped < 0 && run.getLost().stream().anyMatch(lost -> holds(lost, next + skipped))) {
            return next + skipped;
        }
        if (skipped > 0) {
            List<LostRange> lost = new ArrayList<>(run.getLost());
            lost.add(new LostRange(next, skipped));
            run.setLost(lost.subList(Math.max(0, lost.size() - MAX_LOST_RANGES), lost.size()));
        }
        run.setNextSequence(next + Math.max(0, skipped) + 1);
        return run.getNextSequence() - 1;
    }

    private static boolean holds(LostRange lost, long sequence) {
        return sequence >= lost.getFirst() && sequence < lost.getFirst() + lost.getCount();
    }

    private long publishedNs(long endNs, RunMark run, Reading reading) {
        if (reading.catchUp == null) {
            reading.catchUp = new CatchUp(run.getCaughtUpNs());
        }
        run.setCaughtUpNs(reading.catchUp.shiftNs(endNs, continuity.lagNs()));
        return endNs + run.getCaughtUpNs();
    }

    private Reading readingOf(String parsedRun) {
        return readings.computeIfAbsent(parsedRun, unknown -> new Reading());
    }

    /** Returns true if the run is an old one, whose start is not sent again. */
    private boolean begin(Event event, RunStart start) {
        runs.values().removeIf(RunMark::getEnded);
        if (runs.size() == MAX_RUNS) {
            runs.remove(runs.keySet().iterator().next());
        }
        RunMark run = new RunMark(
                event.getRun(),
                event.getRuntime(),
                event.getRun(),
                start.getInstance(),
                0L,
                null,
                0,
                0L,
                0L,
                false,
                0L,
                List.of());
        runs.put(event.getRun(), run);
        readings.remove(event.getRun());
        if (readings.size() > 2 * MAX_RUNS) {
            readings.keySet().retainAll(runs.keySet());
        }
        boolean readAgain = takeAwaited(run, RunLedger::haveOneParsedId) != null;
        boolean inMidLife = start.getUsedBytes() == null;
        if (readAgain || (inMidLife && takeAwaited(run, RunLedger::mayBeOneProcess) != null)) {
            Reading reading = readingOf(event.getRun());
            reading.nextSequence = 1;
            reading.repeatsNs = readAgain ? Long.MAX_VALUE : 0;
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

    private static boolean wasPublished(Event event, RunMark run, Reading reading) {
        if (reading.repeatsNs == 0) {
            return run.getEnded();
        }
        Long endNs = event.getEndNs();
        Long lastEndNs = run.getLastEndNs();
        boolean isLast = hash(event) == run.getLastEventHash();
        boolean earlier = !isLast
                && endNs != null
                && lastEndNs != null
                && endNs <= lastEndNs
                && lastEndNs - endNs < reading.repeatsNs;
        if (!earlier) {
            reading.repeatsNs = 0;
        }
        return isLast || earlier || run.getEnded();
    }

    /** Lets the latest awaited run that fits take the place of one that was found. */
    private @Nullable RunMark takeAwaited(RunMark found, BiPredicate<RunMark, RunMark> fits) {
        for (int i = awaited.size() - 1; i >= 0; i--) {
            if (fits.test(awaited.get(i), found)) {
                RunMark old = awaited.remove(i);
                if (!haveOneParsedId(old, found) && old.getShiftNs() == 0) {
                    // This reader counts from a later date, which may have the suspension in it already.
                    old.setCaughtUpNs(0L);
                }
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

    /**
     * Hashes only what a reader gives alike with and without the log's beginning. The time is not alike if the wall
     * clock was set in between, so it is left out where the figures tell a GC from all others.
     */
    static int hash(Event event) {
        GcCollection gc = event.getCollection();
        if (gc == null || gc.getGcId() == null || gc.getPauseNs() == null) {
            return hashWithTime(event);
        }
        return Objects.hash(gc.getGcId(), gc.getPauseNs(), gc.getFreedBytes());
    }

    /** Older marks have this hash for every event. */
    static int hashWithTime(Event event) {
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
