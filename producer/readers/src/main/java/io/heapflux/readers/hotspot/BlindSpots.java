package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.LogContext;

/** Tells the user what a run's log cannot show, and the flag that would. */
public final class BlindSpots {
    private static final String WITH_TIME = "-Xlog:gc*:gc.log:time,uptime,level,tags";

    private BlindSpots() {}

    public static void ofEmptyRun(LogContext context) {
        context.note("holds a run with no finished collection or pause, so there is nothing to report on it.");
    }

    static void ofTime(LogContext context, RunClock clock, boolean beginsAtJvmStart) {
        if (!beginsAtJvmStart) {
            context.noteMidLife();
        }
        ofClock(context, clock.nowNs() != NONE, clock.isDated(), WITH_TIME);
    }

    public static void ofClock(LogContext context, boolean hasTimes, boolean hasDates, String flag) {
        if (!hasTimes) {
            context.note("has no times, so rates are unknown. Log with " + flag + " to get them.");
        } else if (!hasDates && context.options().startTime() == null) {
            context.noteOfDates(
                    "has no dates, so its times count from 1970. Give --start-time, or log with " + flag + ".");
        }
    }

    static void ofFigures(LogContext context, Collector collector, boolean lackedPauses, boolean lackedGenerations) {
        if (lackedPauses) {
            context.note("does not report ZGC's pauses. Log with -Xlog:gc* to get them, and the bytes freed.");
        } else {
            ofSurvival(context, collector, lackedGenerations, "-Xlog:gc*");
        }
    }

    public static void ofSurvival(LogContext context, Collector collector, boolean lackedGenerations, String flag) {
        if (collector == Collector.SHENANDOAH) {
            context.note("cannot tell stalls or survival: Shenandoah does not log them.");
        } else if (lackedGenerations) {
            context.note("has no sizes of generations, so survival is unknown. Log with " + flag + " to get them.");
        }
    }
}
