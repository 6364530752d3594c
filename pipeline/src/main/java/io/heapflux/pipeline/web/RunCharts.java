package io.heapflux.pipeline.web;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.FlatEvent;

/** What a report charts of one run. Events without a time are placed by their number. */
final class RunCharts {
    private static final int SAMPLES_PER_POINT = 3;

    private final Timeline timeline;
    private final Samples pauses;
    private final Samples stalls;
    private final Samples heap;
    private boolean timed;
    private double place;

    RunCharts(int points) {
        timeline = new Timeline(points);
        pauses = new Samples(points * SAMPLES_PER_POINT);
        stalls = new Samples(points);
        heap = new Samples(points);
    }

    void add(RunWindow window) {
        timeline.add(window);
    }

    void add(FlatEvent event) {
        boolean hasTime = event.endNs != FlatEvent.UNKNOWN;
        timed |= hasTime;
        // One without a time has no place among those that have one. It stands at the latest.
        place = hasTime ? Math.floorDiv(event.endNs, 1_000_000) : timed ? place : event.sequence;
        if (event.body == FlatEvent.Body.STALL && event.stallKind != StallKind.relocation) {
            stalls.add(place, event.durationNs / 1e6);
        }
        if (event.pauseNs != FlatEvent.UNKNOWN) {
            pauses.add(place, event.pauseNs / 1e6, event.kind == GcKind.full ? 2 : event.kind == GcKind.young ? 0 : 1);
        }
        if (event.usedAfterBytes != FlatEvent.UNKNOWN) {
            heap.add(
                    place,
                    (double) event.usedAfterBytes,
                    orNan(event.usedBeforeBytes),
                    orNan(event.committedAfterBytes));
        }
    }

    private static double orNan(long value) {
        return value == FlatEvent.UNKNOWN ? Double.NaN : value;
    }

    void shrinkTo(int points) {
        timeline.shrinkTo(points);
        pauses.shrinkTo(points * SAMPLES_PER_POINT);
        stalls.shrinkTo(points);
        heap.shrinkTo(points);
    }

    Json toJson() {
        return new Json()
                .put("timed", timed)
                .put("timeline", timeline.toJson())
                .put("pauses", pauses.toJson())
                .put("stalls", stalls.toJson())
                .put("heap", heap.toJson());
    }
}
