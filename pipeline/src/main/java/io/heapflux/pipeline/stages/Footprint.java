package io.heapflux.pipeline.stages;

import io.heapflux.schemas.state.FootprintState;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.wire.FlatEvent;

/** An estimate of a run's memory. It goes by the events alone, so that folding them again sheds the same runs. */
final class Footprint {
    static final int BASE_BYTES = 12 << 10;

    /** A run keeps its start, its latest collection and snapshot, and an event that waits. */
    private static final int EVENTS_KEPT = 4;

    /** Rises with each run that a table takes on. */
    final long order;

    private long events;
    private int largestEventBytes;

    Footprint(long order) {
        this.order = order;
    }

    Footprint(RunCheckpoint run) {
        FootprintState state = run.getFootprint();
        order = state == null ? 0 : state.getOrder();
        events = state == null ? run.getEvents() : state.getEvents();
        largestEventBytes = state == null ? 0 : state.getLargestEventBytes();
    }

    /** Returns by how much the estimate grew. */
    long add(FlatEvent event) {
        int growth = Math.max(0, event.encodedBytes() - largestEventBytes);
        largestEventBytes += growth;
        events++;
        return (long) EVENTS_KEPT * growth;
    }

    long bytes() {
        return BASE_BYTES + (long) EVENTS_KEPT * largestEventBytes;
    }

    /** Returns its events over its size, which is rounded so that runs of usual sizes rank by their events alone. */
    double worth() {
        long size = bytes() / (2 * BASE_BYTES) + 1;
        return events / (double) size;
    }

    FootprintState toState() {
        return new FootprintState(order, events, largestEventBytes);
    }
}
