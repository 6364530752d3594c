package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.wire.FlatEvent;

/** Finds the collections after which the bytes in use are about those alive. After any other, the old generation holds garbage. */
final class Floors {
    private boolean pausesForYoung;
    private int youngToWaitFor;

    /** Returns the floor that this collection shows, if it shows one. */
    long after(FlatEvent gc, RunIdentity run) {
        switch (gc.kind) {
            case full, old, degenerated -> {
                youngToWaitFor = 0;
                return gc.usedAfterBytes;
            }
            case shared -> {
                // In an Ark log it is another heap than that of the run's other collections.
                return run.runtime().equals(Runtimes.ARK) ? UNKNOWN : gc.usedAfterBytes;
            }
            case concurrent -> {
                if (!pausesForYoung || !run.runtime().equals(Runtimes.HOTSPOT)) {
                    return "G1".equals(run.collector()) ? UNKNOWN : lessNewObjects(gc);
                }
                // G1 has only marked so far. It frees in the mixed pauses that may follow the next young one.
                youngToWaitFor = youngToWaitFor == 0 ? 2 : 1;
            }
            case mixed -> youngToWaitFor = 1;
            case young -> {
                pausesForYoung |= gc.pauseNs != UNKNOWN;
                if (youngToWaitFor > 0 && --youngToWaitFor == 0) {
                    return gc.usedAfterBytes;
                }
            }
            case other -> {}
        }
        return UNKNOWN;
    }

    /** What was allocated during a cycle is in use at its end, dead or alive. */
    private static long lessNewObjects(FlatEvent cycle) {
        boolean known = cycle.freedBytes > 0 && cycle.usedBeforeBytes > cycle.freedBytes;
        return known ? Math.min(cycle.usedAfterBytes, cycle.usedBeforeBytes - cycle.freedBytes) : cycle.usedAfterBytes;
    }

    void keep(Slots slots) {
        pausesForYoung = slots.keep(pausesForYoung);
        youngToWaitFor = slots.keep(youngToWaitFor);
    }
}
