package io.heapflux.readers;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Position;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the events of one log have shown so far. */
final class Trail implements Consumer<Event> {
    private final Consumer<Event> sink;
    private boolean hasFigures;
    private @Nullable String runtime;
    private @Nullable String collector;
    private long lastEndNs = NONE;
    private long longestSilenceNs;
    private long heapBytes = NONE;

    Trail(Consumer<Event> sink) {
        this.sink = sink;
    }

    @Override
    public void accept(Event event) {
        RunStart start = event.getStart();
        Long endNs = event.getEndNs();
        if (start != null) {
            runtime = event.getRuntime();
            collector = start.getCollector();
            longestSilenceNs = 0;
        } else if (endNs != null && lastEndNs != NONE) {
            longestSilenceNs = Math.max(longestSilenceNs, endNs - lastEndNs);
        }
        lastEndNs = endNs == null ? NONE : endNs;
        long committed = committedBytes(event);
        heapBytes = committed == NONE && start == null ? heapBytes : committed;
        hasFigures |= start == null && event.getEnd() == null;
        sink.accept(event);
    }

    /** Returns the size of the heap after a collection, or {@code NONE}. */
    static long committedBytes(Event event) {
        Usage heap =
                event.getCollection() == null ? null : event.getCollection().getHeap();
        Long bytes = heap == null ? null : heap.getCommittedAfterBytes();
        return bytes == null ? NONE : bytes;
    }

    /** Returns whether there was more than starts and ends of runs. */
    boolean hasFigures() {
        return hasFigures;
    }

    /** Returns whether a part is from the same kind of HotSpot JVM as the latest run. */
    boolean isSameKindOfJvm(Beginning part) {
        return Runtimes.HOTSPOT.equals(runtime)
                && Runtimes.HOTSPOT.equals(part.runtime())
                && (collector == null || part.collector() == null || collector.equals(part.collector()));
    }

    /** Returns whether the latest run, which has come to {@code end}, could well have had the part's first GC as its next. */
    boolean keepsPace(Position end, Beginning part) {
        Position next = part.position();
        if (heapBytes == NONE || part.heapBytes() == NONE || Math.abs(part.heapBytes() - heapBytes) > heapBytes / 4) {
            return false;
        }
        if (next.uptimeNs() != NONE) {
            return next.uptimeNs() - end.uptimeNs() <= 2 * longestSilenceNs;
        }
        return next.wallNs() != NONE && next.wallNs() - end.wallNs() <= 2 * longestSilenceNs;
    }
}
