package io.heapflux.cli.reprocess;

import io.heapflux.pipeline.stats.SequenceTracker;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.RunStart;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run's part of a time range. Its new numbers have a gap only where an event of the range may have been lost. */
final class RunCut {
    private static final int MAX_GAPS = 64;

    /** Missing old numbers up to, but without, {@code end}, and what to add for their new ones. */
    private record Gap(long end, long shift) {}

    private final TimeRange range;
    private final Consumer<Event> sink;
    private final SequenceTracker seen = new SequenceTracker();
    private final TreeMap<Long, Gap> gapsByFirst = new TreeMap<>();
    private @Nullable Event earlierStart;
    private @Nullable Long lastTimeNs;
    private long nextNumber;
    private long highestSent = -1;

    RunCut(TimeRange range, Consumer<Event> sink) {
        this.range = range;
        this.sink = sink;
    }

    void accept(Event event) {
        long sequence = event.getSequence();
        long missing = seen.admit(sequence);
        if (missing == SequenceTracker.DUPLICATE) {
            return;
        }
        // An event without a time goes with the one before it.
        lastTimeNs = event.getEndNs() == null ? lastTimeNs : event.getEndNs();
        boolean inRange = range.contains(lastTimeNs);
        if (inRange && earlierStart != null) {
            send(earlierStart, nextNumber++);
            earlierStart = null;
        }
        if (missing > 0 && (inRange || highestSent >= 0)) {
            keepGap(sequence - missing, sequence);
        }
        RunStart start = event.getStart();
        if (!inRange && start != null) {
            // Its time would open windows before the range, and its heap size would count as allocation in it.
            event.setEndNs(null);
            start.setUsedBytes(null);
            if (highestSent < 0) {
                earlierStart = event;
                return;
            }
        }
        Long keptNumber = numberKeptFor(sequence);
        if (inRange || start != null) {
            send(event, keptNumber != null ? keptNumber : nextNumber++);
        } else if (keptNumber != null && keptNumber < highestSent) {
            send(standIn(event), keptNumber);
        }
    }

    private void keepGap(long first, long end) {
        gapsByFirst.put(first, new Gap(end, nextNumber - first));
        nextNumber += end - first;
        if (gapsByFirst.size() > MAX_GAPS) {
            gapsByFirst.pollFirstEntry();
        }
    }

    private @Nullable Long numberKeptFor(long sequence) {
        Map.Entry<Long, Gap> gap = gapsByFirst.floorEntry(sequence);
        return gap == null || sequence >= gap.getValue().end()
                ? null
                : Long.valueOf(sequence + gap.getValue().shift());
    }

    /** Fills the gap of an event that came late and lies outside the range, which was therefore no loss. */
    private static Event standIn(Event late) {
        Event heartbeat = new RunEvents(late.getRun(), late.getService(), late.getRuntime()).next(null);
        heartbeat.setHeartbeat(new Heartbeat());
        return heartbeat;
    }

    private void send(Event event, long number) {
        event.setSequence(number);
        highestSent = Math.max(highestSent, number);
        sink.accept(event);
    }
}
