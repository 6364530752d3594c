package io.heapflux.readers.jfr;

import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.events.GcCollection;

/** Tells the user what a recording cannot show, and what would. */
final class BlindSpots {
    private boolean lackedPauses;
    private boolean lackedStalls;
    private boolean lackedFreedBytes;

    void see(GcCollection collection) {
        lackedPauses |= collection.getPausesUnreported();
        lackedStalls |= collection.getStallsUnreported();
        lackedFreedBytes |= collection.getFreedBytes() == null;
    }

    void tell(LogContext context) {
        if (lackedPauses) {
            context.note("does not report the pauses of concurrent cycles. Enable jdk.GCPhasePause to get them.");
        }
        if (lackedStalls) {
            context.note("cannot tell stalls: JFR has them only for ZGC, from JDK 15.");
        }
        if (lackedFreedBytes) {
            context.note("cannot tell all bytes freed, nor the allocation rate. A log made with -Xlog:gc* can.");
        }
    }
}
