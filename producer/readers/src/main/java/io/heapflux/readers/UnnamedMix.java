package io.heapflux.readers;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.RunStart;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches the events of lines that name no process for what one JVM at a time cannot give, and then says so. */
final class UnnamedMix {
    /** A single sign can come of a lost header or a damaged line. */
    private static final int ENOUGH_SIGNS = 2;

    private static final long ROUNDING_BYTES = 2 << 20;

    private static final long ROUNDING_NS = 2_000_000;

    /** A JVM without a header can have been restarted if its first GC is this early, and the run before this long. */
    private static final long START_UP_NS = 60_000_000_000L;

    private static final int LEAST_GCS_OF_A_LIFE = 5;

    private final LogContext context;
    private final Supplier<Position> position;
    private long lastEndNs = NONE;
    private int gcsOfRun;
    private boolean started;
    private boolean freesOnlyInPauses;
    private @Nullable Long lastGcId;
    private @Nullable Long lastUsedBytes;
    private int events;
    private int signs;

    UnnamedMix(LogContext context, Supplier<Position> position) {
        this.position = position;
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
            count(jvm && started && start.getUsedBytes() == null && !mayBeRestart());
            lastEndNs = NONE;
            gcsOfRun = 0;
            started = true;
            freesOnlyInPauses = "Serial".equals(start.getCollector()) || "Parallel".equals(start.getCollector());
            lastGcId = null;
            lastUsedBytes = null;
        } else if (gc != null && gc.getBlocking() && event.getRuntime().equals(Runtimes.HOTSPOT)) {
            Long before = gc.getHeap() == null ? null : gc.getHeap().getUsedBeforeBytes();
            boolean shrank = lastUsedBytes != null && before != null && before < lastUsedBytes - ROUNDING_BYTES;
            boolean repeatsId = gc.getGcId() != null && gc.getGcId().equals(lastGcId);
            gcsOfRun++;
            count(overlapsLast(event, gc) || repeatsId || (shrank && freesOnlyInPauses));
            lastGcId = gc.getGcId();
            lastUsedBytes = gc.getHeap() == null ? null : gc.getHeap().getUsedAfterBytes();
        }
    }

    private boolean mayBeRestart() {
        Position now = position.get();
        return gcsOfRun >= LEAST_GCS_OF_A_LIFE && now.gcId() == NONE && now.uptimeNs() < START_UP_NS;
    }

    /** A wrapper's dates are too coarse to tell. */
    private boolean overlapsLast(Event event, GcCollection gc) {
        Long endNs = event.getEndNs();
        Long pauseNs = gc.getPauseNs();
        long beforeNs = lastEndNs;
        lastEndNs = endNs == null || pauseNs == null || context.continuity().lineDateNs() != NONE ? NONE : endNs;
        return lastEndNs != NONE
                && beforeNs != NONE
                && pauseNs != null
                && lastEndNs - pauseNs / 2 < beforeNs - ROUNDING_NS;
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
