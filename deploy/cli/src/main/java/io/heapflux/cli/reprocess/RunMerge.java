package io.heapflux.cli.reprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.events.Event;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Merges the parts of each run that spans partitions by sequence number. Timestamps would not do, as they tie and come
 * from the producers' clocks. An event that is read too early waits on disk. Each part keeps its own order, and all
 * other runs pass straight through.
 */
final class RunMerge implements Closeable {
    private final Map<Long, Run> spanning = new HashMap<>();
    private final Map<Integer, Long> readUpTo = new HashMap<>();
    private final EventSpool spool = new EventSpool();
    private final Consumer<Event> sink;

    private record Part(int partition, long lastOffset, EventSpool.Queue waiting) {}

    RunMerge(SpanSurvey survey, Consumer<Event> sink) {
        this.sink = sink;
        survey.spanningRuns().forEach((hash, lastOffsets) -> spanning.put(hash, new Run(lastOffsets)));
    }

    void add(Event event, int partition, long offset) throws IOException {
        readUpTo.put(partition, offset);
        Run run = spanning.isEmpty()
                ? null
                : spanning.get(SpanSurvey.hashOf(event.getRun().getBytes(UTF_8)));
        Part part = run == null ? null : run.parts.get(partition);
        if (run == null || part == null) {
            sink.accept(event);
            return;
        }
        if (part.waiting.isEmpty() && run.isDue(event.getSequence(), part)) {
            run.send(event);
        } else {
            part.waiting.add(event);
        }
        run.sendDue();
    }

    /** Sends what still waits for records that turned out not to be events, or that retention took meanwhile. */
    void finish() throws IOException {
        for (Run run : spanning.values()) {
            run.parts.keySet().forEach(partition -> readUpTo.put(partition, Long.MAX_VALUE));
            run.sendDue();
        }
    }

    private final class Run {
        private final Map<Integer, Part> parts = new HashMap<>();
        private long highestSent = -1;

        Run(Map<Integer, Long> lastOffsets) {
            lastOffsets.forEach((partition, last) -> parts.put(partition, new Part(partition, last, spool.newQueue())));
        }

        /** After a gap, an event must wait until no other part can fill that gap. */
        boolean isDue(long sequence, Part own) {
            return sequence - 1 <= highestSent
                    || parts.values().stream()
                            .filter(other -> other.partition != own.partition)
                            .allMatch(other -> other.waiting.isEmpty()
                                    ? readUpTo.getOrDefault(other.partition, -1L) >= other.lastOffset
                                    : other.waiting.firstSequence() >= sequence);
        }

        void sendDue() throws IOException {
            while (true) {
                Part lowest = parts.values().stream()
                        .filter(part -> !part.waiting.isEmpty())
                        .min(Comparator.comparingLong(part -> part.waiting.firstSequence()))
                        .orElse(null);
                if (lowest == null || !isDue(lowest.waiting.firstSequence(), lowest)) {
                    return;
                }
                send(lowest.waiting.remove());
            }
        }

        void send(Event event) {
            // A marker only repeats an event's number.
            if (event.getIdle() == null) {
                highestSent = Math.max(highestSent, event.getSequence());
            }
            sink.accept(event);
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
