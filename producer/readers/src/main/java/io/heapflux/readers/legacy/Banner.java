package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.wire.EventLimits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What JDK 8 and late releases of 7 write at the top of a log file, and again at the top of each rotated part. */
final class Banner {
    static final String FLAGS = "CommandLine flags: ";

    private static final String[] VENDORS = {"Java HotSpot(TM) ", "OpenJDK "};
    private static final String[] BEGINNINGS = {"Java HotSpot(TM) ", "OpenJDK ", "Memory: ", FLAGS};
    private static final String[] SIGNS = {" JRE (", " JRE (", " page, physical ", "-XX:"};
    private static final String CREATED = "GC log file created ";
    private static final String MAX_HEAP = "-XX:MaxHeapSize=";
    private static final int ROTATION_TIME_LENGTH = "2027-01-02 03:04:05".length();
    private static final Map<String, Collector> COLLECTOR_FLAGS = Map.of(
            "-XX:+UseSerialGC", Collector.SERIAL,
            "-XX:+UseParallelGC", Collector.PARALLEL,
            "-XX:+UseParallelOldGC", Collector.PARALLEL,
            "-XX:+UseConcMarkSweepGC", Collector.CMS,
            "-XX:+UseG1GC", Collector.G1,
            "-XX:+UseShenandoahGC", Collector.SHENANDOAH);

    Collector collector = Collector.UNKNOWN;

    /** The log shows that it begins with the JVM. */
    boolean atJvmStart;

    @Nullable
    String version;

    @Nullable
    Long maxHeapBytes;

    static boolean namesJvm(Line line) {
        return line.hasAny(line.start(), VENDORS)
                && line.indexOf(" VM (", line.start()) > 0
                && line.indexOf(" JRE (", line.start()) > 0;
    }

    /** Returns the line from where a part of the banner begins in it, which can be behind any logger's prefix. */
    static Line withoutPrefix(Line line) {
        for (int i = 0; i < BEGINNINGS.length; i++) {
            int index = line.indexOf(BEGINNINGS[i], line.start());
            if (index > line.start() && line.indexOf(SIGNS[i], index) > 0) {
                return line.from(index);
            }
        }
        int created = line.indexOf(CREATED, line.start()) - ROTATION_TIME_LENGTH - 1;
        return created > line.start() ? line.from(created) : line;
    }

    /** A quick test for the banner's first line, behind any prefix. */
    static boolean mayBeginIn(Line line) {
        return line.end() - line.start() > ROTATION_TIME_LENGTH + CREATED.length()
                && (line.indexOf("JRE (", line.start()) > 0 || line.indexOf(CREATED, line.start()) > 0);
    }

    static boolean beginsRotatedPart(Line line) {
        return line.has(line.start() + ROTATION_TIME_LENGTH + 1, CREATED);
    }

    void readVersion(Line line) {
        int from = line.indexOf("(1.", line.indexOf(" JRE (", line.start())) + 1;
        int to = from == 0 ? -1 : line.indexOf(')', from);
        version = to < 0 || to - from > 64 ? null : line.text(from, to);
    }

    /** Takes the collector and the heap's limit. The rest of the line can hold secrets. */
    void readFlags(Line line) {
        for (int flag = line.indexOf("-XX:", line.start()); flag >= 0; flag = line.indexOf("-XX:", flag + 1)) {
            if (line.has(flag, MAX_HEAP)) {
                long bytes = new Numbers().integer(line, flag + MAX_HEAP.length());
                maxHeapBytes = bytes > 0 && bytes <= EventLimits.MAX_BYTES ? bytes : null;
            }
            for (Map.Entry<String, Collector> entry : COLLECTOR_FLAGS.entrySet()) {
                if (line.has(flag, entry.getKey())) {
                    collector = entry.getValue();
                }
            }
        }
    }

    /** Names the collector, unless it is known already. CMS can run with Serial's young generation. */
    void infer(Collector evident) {
        if (collector == Collector.UNKNOWN || (collector == Collector.SERIAL && evident == Collector.CMS)) {
            collector = evident;
        }
    }
}
