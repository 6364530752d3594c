package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names, numbers and sends the events of one started run. Times are nanoseconds since the epoch, or {@code NONE}. They
 * are sent as given, since the pipeline alone judges a wrong one. It expects them in order, to within a second.
 */
public final class RunWriter {
    /**
     * What a log says about its run. The user's options beat the service and the instance.
     *
     * @param atProcessStart the log begins with the process, so the heap was empty
     */
    public record Facts(
            String runtime,
            @Nullable String service,
            @Nullable String instance,
            @Nullable String collector,
            @Nullable String version,
            Coverage coverage,
            boolean atProcessStart,
            @Nullable Long maxHeapBytes) {}

    private final LogContext context;
    private final RunEvents events;
    private long nextSequence;
    private long lastEndNs = NONE;

    private RunWriter(LogContext context, RunEvents events) {
        this.context = context;
        this.events = events;
    }

    /** Sends the run's start. */
    public static RunWriter start(LogContext context, String runId, Facts facts, long startNs) {
        RunWriter writer =
                new RunWriter(context, new RunEvents(runId, context.service(facts.service()), facts.runtime()));
        String givenInstance = context.options().instance();
        Event event = writer.next(startNs);
        event.setStart(new RunStart(
                givenInstance == null ? facts.instance() : givenInstance,
                new HashMap<>(context.options().labels()),
                facts.collector(),
                facts.version(),
                facts.coverage(),
                true,
                facts.atProcessStart() ? 0L : null,
                facts.maxHeapBytes(),
                false));
        writer.send(event);
        return writer;
    }

    /** Returns the next numbered event, still without a body. */
    public Event next(long endNs) {
        return found(nextSequence++, endNs);
    }

    /** Passes over the numbers of events that are lost, and returns the first. */
    public long lose(long count) {
        nextSequence += count;
        return nextSequence - count;
    }

    /** Returns an event under a number that {@link #lose} has passed over. */
    public Event found(long sequence, long endNs) {
        lastEndNs = endNs;
        Event event = events.next(endNs == NONE ? null : endNs);
        event.setSequence(sequence);
        return event;
    }

    public void send(Event event) {
        context.sink().accept(event);
    }

    /** An end that is stamped before the last event, as by another thread, goes without a time of its own. */
    public void end(String reason, long endNs) {
        Event event = next(endNs < lastEndNs ? NONE : endNs);
        event.setEnd(new RunEnd(reason));
        send(event);
    }
}
