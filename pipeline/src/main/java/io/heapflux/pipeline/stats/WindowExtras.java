package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;
import static io.heapflux.schemas.wire.FlatEvent.unboxed;

import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.state.WindowState;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;

/** What the open window has beyond its counters: the extremes of the heap, and the concurrent time. */
final class WindowExtras {
    private long peakBytes = UNKNOWN;
    private long floorBytes = UNKNOWN;
    private long concurrentNs;
    /** Cycles can overlap, so a pause is taken off whichever ends next. */
    private long cyclePausesNs;

    WindowExtras() {}

    WindowExtras(WindowState state) {
        peakBytes = unboxed(state.getHeapPeakBytes());
        floorBytes = unboxed(state.getHeapFloorBytes());
        concurrentNs = state.getConcurrentNs();
        cyclePausesNs = state.getCyclePausesNs();
    }

    void add(FlatEvent event) {
        peakBytes = Math.max(peakBytes, event.usedBeforeBytes);
        if (event.usedAfterBytes != UNKNOWN && (floorBytes == UNKNOWN || event.usedAfterBytes < floorBytes)) {
            floorBytes = event.usedAfterBytes;
        }
        if (event.body == Body.PAUSE) {
            cyclePausesNs += event.pauseNs;
        } else if (event.body == Body.COLLECTION && event.durationNs != UNKNOWN) {
            concurrentNs += Math.max(0, event.durationNs - (event.pauseNs == UNKNOWN ? cyclePausesNs : event.pauseNs));
            cyclePausesNs = event.pauseNs == UNKNOWN ? 0 : cyclePausesNs;
        }
    }

    void clear() {
        peakBytes = UNKNOWN;
        floorBytes = UNKNOWN;
        concurrentNs = 0;
    }

    /** The window must have its GC time and pauses already. */
    void describe(RunWindow window) {
        window.setHeapPeakBytes(boxed(peakBytes));
        window.setHeapFloorBytes(boxed(floorBytes));
        window.setConcurrentTimeMs(
                window.getGcTimeMs() == null || window.getPauses() == null ? null : Rates.millis(concurrentNs));
    }

    void saveTo(WindowState state) {
        state.setHeapPeakBytes(boxed(peakBytes));
        state.setHeapFloorBytes(boxed(floorBytes));
        state.setConcurrentNs(concurrentNs);
        state.setCyclePausesNs(cyclePausesNs);
    }
}
