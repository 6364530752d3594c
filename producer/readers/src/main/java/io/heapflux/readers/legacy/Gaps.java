package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.BlindSpots;
import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.text.LogContext;

/** Tells the user what a run's log cannot show, and the flag that would. */
final class Gaps {
    private Gaps() {}

    static void ofTime(LogContext context, Clock clock, boolean beginsAtJvmStart) {
        if (!beginsAtJvmStart) {
            context.noteMidLife();
        }
        BlindSpots.ofClock(context, clock.nowNs() != NONE, clock.isDated(), "-XX:+PrintGCDateStamps");
    }

    static void ofFigures(LogContext context, Collector collector, boolean lackedGenerations, boolean assumedSweep) {
        BlindSpots.ofSurvival(context, collector, lackedGenerations, "-XX:+PrintGCDetails");
        if (assumedSweep) {
            context.note("has no concurrent phases, so a CMS cycle counts at its remark, and what it freed is unknown."
                    + " Log with -XX:+PrintGCDetails to get them.");
        }
    }
}
