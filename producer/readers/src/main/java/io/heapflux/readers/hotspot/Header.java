package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import org.jspecify.annotations.Nullable;

/** What a JVM says about itself as it starts. A size that it did not give is {@link Numbers#BAD}. */
final class Header {
    private static final String USING = "Using ";
    private static final String[] FIRST_LINES = {
        "Initializing The Z Garbage Collector", "Heap region size: ", "CardTable entry size: "
    };
    private static final String[] REGION_SIZE = {"Heap region size: ", "Heap Region Size: "};
    private static final String[] MAX_CAPACITY = {"Heap Max Capacity: ", "Max Capacity: "};

    /** Their addresses differ from run to run, which helps to tell runs apart in a log without time. */
    private static final String[] MAPPINGS = {"CDS archive(s) mapped at: ", "Compressed class space mapped at: "};

    private final Numbers numbers = new Numbers();

    Collector collector = Collector.UNKNOWN;
    boolean seen;
    boolean announcedCollector;

    @Nullable
    String version;

    long regionBytes = BAD;
    long initialBytes = BAD;
    long maxBytes = BAD;

    /** Returns whether only a starting JVM writes this message. */
    static boolean beginsRun(Line line, int message) {
        return line.hasAny(message, FIRST_LINES) || announced(line, message) != Collector.UNKNOWN;
    }

    static Collector announced(Line line, int message) {
        return line.has(message, USING)
                ? Collector.announcedAs(line.text(message + USING.length(), line.end()))
                : Collector.UNKNOWN;
    }

    /** Takes a line without a GC id, and returns whether it belongs to the header. */
    boolean read(Line line, int message) {
        Collector announced = announced(line, message);
        if (announced != Collector.UNKNOWN) {
            collector = announced;
            announcedCollector = line.indexOf("legacy", message) < 0;
        } else if (line.hasAny(message, REGION_SIZE)) {
            regionBytes = size(line, message);
        } else if (line.hasAny(message, MAX_CAPACITY)) {
            maxBytes = size(line, message);
        } else if (line.has(message, "Heap Initial Capacity: ")) {
            initialBytes = size(line, message);
        } else if (line.has(message, "Heap address: ") && line.indexOf("size: ", message) > 0) {
            long megabytes = numbers.integer(line, line.indexOf("size: ", message) + "size: ".length());
            maxBytes = maxBytes == BAD && megabytes != BAD && megabytes < 1 << 30 ? megabytes << 20 : maxBytes;
        } else if (line.has(message, "Version: ") && (line.endsWith(" (release)") || line.endsWith("debug)"))) {
            int from = message + "Version: ".length();
            version = line.text(from, Math.max(from, line.indexOf(' ', from)));
        } else if (!line.hasAny(message, FIRST_LINES) && !line.hasAny(message, MAPPINGS)) {
            return false;
        }
        seen = true;
        return true;
    }

    /** Names the collector, unless it is known already. */
    void infer(Collector evident) {
        if (collector == Collector.UNKNOWN) {
            collector = evident;
        }
    }

    private long size(Line line, int message) {
        return numbers.bytes(line, line.indexOf(':', message) + 2);
    }
}
