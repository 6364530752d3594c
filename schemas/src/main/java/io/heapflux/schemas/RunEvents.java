package io.heapflux.schemas;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.IdleMarker;
import org.jspecify.annotations.Nullable;

/** Makes the numbered envelopes of one run. The caller sets a body on each and sends it. Not thread-safe. */
public final class RunEvents {
    private final String run;
    private final String service;
    private final String runtime;
    private long nextSequence;

    public RunEvents(String run, String service, String runtime) {
        this.run = run;
        this.service = service;
        this.runtime = runtime;
    }

    /** Returns the run's next event, still without a body. One that is never sent shows as lost. */
    public Event next(@Nullable Long endNs) {
        Event event = envelope(run, service, runtime, nextSequence++);
        event.setEndNs(endNs);
        return event;
    }

    /** Returns the marker that says a run was silent after the event with this sequence number. */
    public static Event idleMarker(String run, String service, String runtime, long lastSequence) {
        Event marker = envelope(run, service, runtime, lastSequence);
        marker.setIdle(new IdleMarker());
        return marker;
    }

    private static Event envelope(String run, String service, String runtime, long sequence) {
        Event event = new Event();
        event.setRun(run);
        event.setSequence(sequence);
        event.setService(service);
        event.setRuntime(runtime);
        return event;
    }
}
