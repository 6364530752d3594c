package io.heapflux.pipeline.stages;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.state.ClockState;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.stats.Windows;
import io.heapflux.schemas.wire.EventLimits;
import io.heapflux.schemas.wire.FlatEvent;

/**
 * The one policy on a run's time stamps, which every later stage follows. A stamp near the run's time is believed. Any
 * other is suspect until the next event shows whether the clock moved or the stamp was wrong.
 */
final class RunClock {
    /** Threads race to report, so a stamp may be this far behind. It then gets the run's time. */
    private static final long NEAR_NS = Windows.LENGTH_NS;

    private static final long MINUTE_NS = 60_000_000_000L;
    private static final long LONGEST_USUAL_GAP_NS = 60 * MINUTE_NS;

    /** A clock that is off by more had the wrong date or zone, and the run follows its correction. */
    private static final long WRONG_DATE_NS = 120 * MINUTE_NS;

    /** A leap of more than this is not believed without a second event. */
    private static final long ABSURD_NS = EventLimits.MAX_DURATION_NS;

    /**
     * @param timeNs unknown if the stamp was wrong
     * @param restarts the run goes on at this time, with nothing between it and the time before
     */
    record Verdict(long timeNs, boolean restarts) {}

    private long nowNs = UNKNOWN;

    /** Added to every stamp since the clock stepped back, so that no stretch of time comes twice. */
    private long offsetNs;

    /** The longest of the recent gaps between events. */
    private long usualGapNs;

    /** The latest long step ahead, and where it or else the run's start lies. */
    private long leapNs;

    private long leapEndNs;

    /** A second stamp has agreed with the first. */
    private boolean confirmed;

    RunClock() {}

    RunClock(RunCheckpoint run) {
        ClockState state = run.getClock();
        if (state == null) {
            nowNs = unboxed(run.getWindows().getNowNs());
            usualGapNs = LONGEST_USUAL_GAP_NS;
            leapEndNs = nowNs;
            confirmed = run.getEvents() > 1;
        } else {
            nowNs = unboxed(state.getNowNs());
            offsetNs = state.getOffsetNs();
            usualGapNs = state.getUsualGapNs();
            leapNs = state.getLeapNs();
            leapEndNs = state.getLeapEndNs();
            confirmed = state.getConfirmed();
        }
    }

    boolean isSuspect(FlatEvent event) {
        if (event.endNs == UNKNOWN || nowNs == UNKNOWN) {
            return false;
        }
        long stepNs = shifted(event.endNs) - nowNs;
        return stepNs < -NEAR_NS || stepNs - pauseOf(event) > plausibleGapNs();
    }

    /** Moves on to a stamp that is not suspect, and returns the event's time. */
    long believe(long stampNs) {
        if (stampNs == UNKNOWN) {
            return UNKNOWN;
        }
        long timeNs = shifted(stampNs);
        if (nowNs == UNKNOWN) {
            return restartAt(timeNs).timeNs;
        }
        long gapNs = Math.max(0, timeNs - nowNs);
        nowNs += gapNs;
        usualGapNs = Math.min(LONGEST_USUAL_GAP_NS, Math.max(gapNs, usualGapNs - usualGapNs / 16));
        confirmed = true;
        if (gapNs > NEAR_NS) {
            leapNs = gapNs;
            leapEndNs = nowNs;
        }
        return nowNs;
    }

    /** Returns the time of an event that later ones have overtaken, which may well be old and moves nothing. */
    long ofOvertaken(long stampNs) {
        if (stampNs == UNKNOWN || nowNs == UNKNOWN) {
            return believe(stampNs);
        }
        long timeNs = shifted(stampNs);
        return timeNs - nowNs > NEAR_NS ? UNKNOWN : Math.min(timeNs, nowNs);
    }

    /** Returns the best guess at a suspect's time: a stamp ahead is most often the end of a silence. */
    long guess(FlatEvent suspect) {
        long timeNs = shifted(suspect.endNs);
        return timeNs < nowNs ? UNKNOWN : Math.max(nowNs, timeNs - repayable(timeNs));
    }

    /** Decides on a suspect by the next stamp, which is unknown if the run is over. */
    Verdict judge(FlatEvent suspect, long nextStampNs) {
        long timeNs = shifted(suspect.endNs);
        long stepNs = timeNs - nowNs;
        long nextNs = nextStampNs == UNKNOWN ? UNKNOWN : shifted(nextStampNs);
        // A next stamp that lies behind the run's time is suspect itself, and says nothing of one ahead.
        boolean alone = nextNs == UNKNOWN || (stepNs > 0 && nextNs < nowNs - NEAR_NS);
        boolean believed = alone
                ? (stepNs > 0 && stepNs <= ABSURD_NS)
                : (nextNs >= timeNs - NEAR_NS && Math.abs(nextNs - timeNs) < Math.abs(nextNs - nowNs));
        if (!believed) {
            return new Verdict(UNKNOWN, false);
        }
        boolean startWasWrong = !confirmed && stepNs > ABSURD_NS;
        if (startWasWrong || (stepNs < 0 && isCorrection(timeNs))) {
            return restartAt(timeNs);
        }
        if (stepNs > 0) {
            offsetNs -= repayable(timeNs);
        } else {
            // How long the step itself took is unknown, and the gap after it is the best guess.
            long gapNs = Math.max(pauseOf(suspect), Math.min(nextNs - timeNs, plausibleGapNs()));
            offsetNs += Math.min(gapNs - stepNs, EventLimits.MAX_TIME_NS - offsetNs);
        }
        return new Verdict(believe(suspect.endNs), false);
    }

    /** Returns whether a step back shows that all stamps since the start, or since the last leap, were wrong. */
    private boolean isCorrection(long timeNs) {
        long backNs = nowNs - timeNs;
        boolean undoesLeap = Math.abs(backNs - leapNs) <= Math.min(MINUTE_NS, leapNs / 2);
        return timeNs < leapEndNs && (!confirmed || undoesLeap || backNs > WRONG_DATE_NS);
    }

    /** A step ahead first takes back an earlier step back, which brings the run to its source's clock again. */
    private long repayable(long timeNs) {
        return timeNs - nowNs >= offsetNs - NEAR_NS ? offsetNs : 0;
    }

    private Verdict restartAt(long timeNs) {
        nowNs = timeNs;
        leapNs = 0;
        leapEndNs = timeNs;
        usualGapNs = 0;
        return new Verdict(timeNs, true);
    }

    private long plausibleGapNs() {
        return Math.max(NEAR_NS, 2 * usualGapNs);
    }

    private long shifted(long stampNs) {
        return Math.min(stampNs, EventLimits.MAX_TIME_NS - offsetNs) + offsetNs;
    }

    private static long pauseOf(FlatEvent event) {
        return Math.max(0, event.pauseNs);
    }

    ClockState toState() {
        return new ClockState(boxed(nowNs), offsetNs, usualGapNs, leapNs, leapEndNs, confirmed);
    }
}
