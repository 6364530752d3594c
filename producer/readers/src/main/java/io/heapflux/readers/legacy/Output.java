package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.CycleOutput;
import io.heapflux.readers.hotspot.GcIdGaps;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.wire.EventLimits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers and sends one run's events. A pause is held for the text that trails it, and so is what follows it. */
final class Output implements CycleOutput {
    private static final int MAX_HELD = 8;

    private final LogContext context;
    private final RunId id;
    private final Banner banner;
    private final Clock clock;
    private final GcIdGaps gaps;
    private final List<Event> held = new ArrayList<>();

    private @Nullable RunWriter writer;
    private boolean holding;

    Output(LogContext context, RunId id, Banner banner, Clock clock, GcIdGaps gaps) {
        this.gaps = gaps;
        this.context = context;
        this.id = id;
        this.banner = banner;
        this.clock = clock;
    }

    boolean hasStarted() {
        return writer != null;
    }

    @Override
    public long nowNs() {
        return clock.nowNs();
    }

    @Override
    public void add(GcCollection collection, long endNs, Origin origin) {
        Long durationNs = collection.getDurationNs();
        // Only a damaged stamp makes a cycle so long.
        if (durationNs != null && durationNs > EventLimits.MAX_DURATION_NS) {
            collection.setDurationNs(null);
            durationNs = null;
        }
        Long gcId = collection.getGcId();
        Event event = next(endNs, durationNs == null ? 0 : durationNs, gcId == null ? NONE : gcId, origin);
        event.setCollection(collection);
        send(event);
    }

    @Override
    public void add(Pause pause, Line line) {
        Event event = next(clock.nowNs(), pause.getDurationNs(), NONE, line.origin());
        event.setPause(pause);
        send(event);
    }

    /** Keeps back the events from now on, until {@link #release()}. */
    void hold() {
        holding = true;
    }

    boolean isHolding() {
        return holding;
    }

    void release() {
        for (int i = 0; i < held.size(); i++) {
            Event event = held.get(i);
            RunStart start = event.getStart();
            if (start != null) {
                // Only the text that trails a first full GC may show that it was G1's.
                start.setCollector(banner.collector.displayName());
            }
            context.sink().accept(event);
        }
        held.clear();
        holding = false;
    }

    /** Forgets the held events but for the run's start. No other may follow, as their numbers are used up. */
    void drop() {
        held.removeIf(event -> event.getStart() == null);
        release();
    }

    void end(String reason) {
        start(clock.nowNs()).end(reason, clock.nowNs());
    }

    private void send(Event event) {
        held.add(event);
        if (!holding || held.size() == MAX_HELD) {
            release();
        }
    }

    private Event next(long endNs, long durationNs, long gcId, Origin origin) {
        Event event = gaps.next(start(endNs == NONE ? NONE : endNs - durationNs), endNs, gcId);
        event.setOrigin(origin);
        return event;
    }

    private RunWriter start(long firstEventNs) {
        if (writer == null) {
            clock.fixOrigin();
            RunWriter.Facts facts = new RunWriter.Facts(
                    Runtimes.HOTSPOT,
                    null,
                    null,
                    banner.collector.displayName(),
                    banner.version,
                    Coverage.complete,
                    banner.atJvmStart,
                    banner.maxHeapBytes);
            long jvmStartNs = clock.startNs();
            long startNs = banner.atJvmStart && jvmStartNs != NONE ? jvmStartNs : Math.max(firstEventNs, jvmStartNs);
            writer = RunWriter.start(context.withSink(this::send), id.claim(), facts, startNs);
        }
        return writer;
    }
}
