package io.heapflux.readers.android;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.CollectorTotals;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Totals;
import io.heapflux.schemas.events.WindowCount;
import io.heapflux.schemas.wire.EventLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The figures of one {@code Dumping cumulative Gc timings} section, which may have lost its beginning. */
final class Dump {
    enum Outcome {
        READ,
        DAMAGED,
        OTHER
    }

    private static final String TITLE = "Dumping cumulative Gc timings";
    private static final String COLLECTOR = "Start Dumping ";
    private static final String PAUSED = "Total mutator paused time: ";
    private static final String COUNT = "Total GC count: ";
    private static final String HISTOGRAM = "Histogram of GC count per 10000 ms: ";
    private static final String BLOCKING_HISTOGRAM = "Histogram of blocking GC count per 10000 ms: ";
    private static final String[] BEGINNINGS = {TITLE, PAUSED};

    private record Figure(String label, char unit, BiConsumer<Dump, @Nullable Long> store) {
        /** Every log is asked whether it holds a dump, and only one that does should pay for making these. */
        static final List<Figure> ALL = List.of(
                new Figure("Total bytes allocated ", 'B', (dump, value) -> dump.totals.setMinAllocatedBytes(value)),
                new Figure("Total bytes freed ", 'B', (dump, value) -> dump.totals.setMinFreedBytes(value)),
                new Figure("Total memory ", 'B', (dump, value) -> dump.totals.setMinCommittedBytes(value)),
                new Figure("Max memory ", 'B', (dump, value) -> dump.maxHeapBytes = value),
                new Figure(PAUSED, 's', (dump, value) -> dump.totals.setPausedNs(value)),
                new Figure(
                        "Total time waiting for GC to complete: ",
                        's',
                        (dump, value) -> dump.totals.setWaitedNs(value)),
                new Figure("Total time spent in GC: ", 's', (dump, value) -> dump.totals.setGcTimeNs(value)),
                new Figure(COUNT, '#', (dump, value) -> dump.collections = value),
                new Figure("Total GC time: ", 's', (dump, value) -> dump.totals.setGcTimeNs(value)),
                new Figure(
                        "Total blocking GC count: ", '#', (dump, value) -> dump.totals.setBlockingCollections(value)),
                new Figure("Total blocking GC time: ", 's', (dump, value) -> dump.totals.setBlockingTimeNs(value)));
    }

    final Origin origin;
    /** In logcat, other processes' lines can come between. */
    final long writerPid;

    @Nullable
    Long maxHeapBytes;

    private final ArtNumbers numbers = new ArtNumbers();
    private final TextCache<String> names;
    private final Totals totals = new Totals();
    private final List<CollectorTotals> collectors = new ArrayList<>();
    private @Nullable Long collections;
    private boolean titled;
    private boolean damaged;

    Dump(Origin origin, long writerPid, TextCache<String> names) {
        this.origin = origin;
        this.writerPid = writerPid;
        this.names = names;
    }

    /** Returns whether the line shows that a file holds a dump. */
    static boolean isSign(Line line) {
        return line.endsWith(TITLE) || line.has(line.skipSpaces(line.start()), PAUSED) || isHeap(line, line.start());
    }

    static boolean mayBegin(Line line, int message) {
        return line.hasAny(message, BEGINNINGS) || isHeap(line, message);
    }

    /** Matches {@code Heap: 40% free, 12MB/20MB}, which up to Android 14 goes on with a count of objects. */
    private static boolean isHeap(Line line, int message) {
        int free = line.has(message, "Heap: ") ? line.indexOf("% free, ", message) : -1;
        return free > 0 && line.indexOf("B/", free) > 0;
    }

    /** Returns whether the line begins another dump. */
    boolean isOverBy(Line line, int message) {
        return isHeap(line, message)
                || (line.has(message, TITLE) && (titled || totals.getPausedNs() != null))
                || (line.has(message, PAUSED) && totals.getPausedNs() != null)
                || (line.has(message, COUNT) && collections != null);
    }

    boolean isComplete() {
        return totals.getBlockingCountRate() != null;
    }

    /** Both histograms hold the same windows, which shows whether the last line is whole. */
    boolean isCompletedBy(Line line, int message) {
        return line.has(message, BLOCKING_HISTOGRAM)
                && totals.getCountRate() != null
                && windows(histogram(line, message + BLOCKING_HISTOGRAM.length())) == windows(totals.getCountRate());
    }

    private static long windows(@Nullable List<WindowCount> histogram) {
        return histogram == null
                ? BAD
                : histogram.stream().mapToLong(WindowCount::getWindows).sum();
    }

    Outcome read(Line line, int message) {
        if (line.has(message, TITLE)) {
            titled = true;
            return Outcome.READ;
        } else if (isHeap(line, message)) {
            totals.setMinUsedBytes(ArtNumbers.known(numbers.bytes(line, line.indexOf(", ", message) + 2)));
            return outcome(totals.getMinUsedBytes() != null);
        } else if (line.has(message, HISTOGRAM)) {
            totals.setCountRate(histogram(line, message + HISTOGRAM.length()));
            return outcome(totals.getCountRate() != null);
        } else if (line.has(message, BLOCKING_HISTOGRAM)) {
            totals.setBlockingCountRate(histogram(line, message + BLOCKING_HISTOGRAM.length()));
            return outcome(totals.getBlockingCountRate() != null);
        }
        for (Figure figure : Figure.ALL) {
            if (line.has(message, figure.label())) {
                long value = value(line, message + figure.label().length(), figure.unit());
                figure.store().accept(this, ArtNumbers.known(value));
                return outcome(value != BAD);
            }
        }
        return readCollector(line, message);
    }

    private long value(Line line, int from, char unit) {
        return switch (unit) {
            case 'B' -> numbers.bytes(line, from);
            case 's' -> numbers.nanos(line, from);
            default -> numbers.count(line, from);
        };
    }

    private Outcome readCollector(Line line, int message) {
        int iterations = line.has(message, COLLECTOR) ? line.indexOf(" iterations for ", message) : -1;
        if (iterations > 0) {
            long count = numbers.count(line, line.lastIndexOf(' ', message, iterations) + 1);
            String name = names.get(line, iterations + " iterations for ".length(), line.end());
            return outcome(count != BAD
                    && collectors.size() < EventLimits.MAX_ARRAY_LENGTH
                    && collectors.add(new CollectorTotals(name, count, null, null, null)));
        }
        CollectorTotals last = collectors.isEmpty() ? null : collectors.get(collectors.size() - 1);
        if (last == null || !line.has(message, last.getName())) {
            return Outcome.OTHER;
        }
        int label = message + last.getName().length();
        if (line.has(label, " paused:")) {
            last.setPausedNs(durationAfter(line, "Sum: ", label));
            last.setMaxPauseNs(durationAfter(line, "Max: ", label));
            return outcome(last.getPausedNs() != null);
        } else if (line.has(label, " total time: ")) {
            last.setGcTimeNs(durationAfter(line, "time: ", label));
            return outcome(last.getGcTimeNs() != null);
        }
        return Outcome.OTHER;
    }

    private @Nullable Long durationAfter(Line line, String label, int from) {
        int index = line.indexOf(label, from);
        return index < 0 ? null : ArtNumbers.known(numbers.duration(line, index + label.length()));
    }

    private @Nullable List<WindowCount> histogram(Line line, int from) {
        List<WindowCount> buckets = new ArrayList<>();
        int index = from;
        do {
            long count = numbers.count(line, index);
            long windows = line.at(numbers.next()) == ':' ? numbers.count(line, numbers.next() + 1) : BAD;
            if (count == BAD || windows == BAD || buckets.size() == EventLimits.MAX_HISTOGRAM_LENGTH) {
                return null;
            }
            buckets.add(new WindowCount(count, windows));
            index = numbers.next() + 1;
        } while (line.at(index - 1) == ',');
        return buckets;
    }

    private Outcome outcome(boolean understood) {
        damaged |= !understood;
        return understood ? Outcome.READ : Outcome.DAMAGED;
    }

    /** Returns null if the number of collections is unknown. Android 5 gives it only by collector. */
    @Nullable
    Totals totals() {
        if (collections != null) {
            totals.setCollections(collections);
        } else if (titled && !damaged && totals.getWaitedNs() != null) {
            long sum = collectors.stream()
                    .mapToLong(CollectorTotals::getCollections)
                    .sum();
            totals.setCollections(Math.min(sum, EventLimits.MAX_BYTES));
        } else {
            return null;
        }
        totals.setCollectors(collectors);
        if (totals.getCountRate() == null || totals.getBlockingCountRate() == null) {
            // ART prints no histogram before its first window has closed.
            boolean empty = !damaged
                    && totals.getBlockingTimeNs() != null
                    && totals.getCountRate() == null
                    && totals.getBlockingCountRate() == null;
            totals.setCountRate(empty ? List.of() : null);
            totals.setBlockingCountRate(empty ? List.of() : null);
        }
        return totals;
    }
}
