package io.heapflux.readers;

import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.RunStart;
import org.jspecify.annotations.Nullable;

/** Watches the events of lines that name no process for what one JVM at a time cannot give, and then says so. */
final class UnnamedMix {
    /** A single sign can come of a lost header or a damaged line. */
    private static final int ENOUGH_SIGNS = 2;

    private static final long ROUNDING_BYTES = 2 << 20;

    private final LogContext context;
    private boolean started;
    private boolean freesOnlyInPauses;
    private @Nullable Long lastGcId;
    private @Nullable Long lastUsedBytes;
    private int events;
    private int signs;

    UnnamedMix(LogContext context) {
        this.context = context;
    }

    void see(Event event) {
        RunStart start = event.getStart();
        GcCollection gc = event.getCollection();
        if (start != null) {
            // The lines of the other runtimes name their processes.
            boolean jvm = !event.getRuntime().equals(Runtimes.V8)
                    && !event.getRuntime().equals(Runtimes.ART)
                    && !event.getRuntime().equals(Runtimes.ARK);
            count(jvm && started && start.getUsedBytes() == null);
            started = true;
            freesOnlyInPauses = "Serial".equals(start.getCollector()) || "Parallel".equals(start.getCollector());
            lastGcId = null;
            lastUsedBytes = null;
        } else if (gc != null && gc.getBlocking() && event.getRuntime().equals(Runtimes.HOTSPOT)) {
            Long before = gc.getHeap() == null ? null : gc.getHeap().getUsedBeforeBytes();
            boolean shrank = lastUsedBytes != null && before != null && before < lastUsedBytes - ROUNDING_BYTES;
            count((shrank && freesOnlyInPauses)
                    || (gc.getGcId() != null && gc.getGcId().equals(lastGcId)));
            lastGcId = gc.getGcId();
            lastUsedBytes = gc.getHeap() == null ? null : gc.getHeap().getUsedAfterBytes();
        }
    }

    private void count(boolean sign) {
        events++;
        if (sign && ++signs >= ENOUGH_SIGNS && events <= signs * 100L) {
            context.note("seems to mix the lines of several processes, and nothing in them says which is whose, so its"
                    + " runs and figures are unreliable. Save one file for each process, or keep their names: kubectl"
                    + " logs --prefix, or the pid decorator of -Xlog.");
        }
    }
}
