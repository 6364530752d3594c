package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.StopTheWorld;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import org.jspecify.annotations.Nullable;

/**
 * Reads the line that sums up a collection: {@code Pause Full GC (cause) 15.50M->2.50M 12.569ms}, in GraalVM for JDK 21
 * without {@code Pause}, and before that {@code Full GC (cause) 15872K->2560K, 0.0125690 secs}.
 */
final class Summary {
    static final String INCREMENTAL = "Incremental GC (";
    static final String FULL = "Full GC (";

    private static final String PAUSE = "Pause ";

    private final Numbers numbers = new Numbers();
    private final Sizes sizes = new Sizes();
    private final TextCache<String> causes = new TextCache<>(Summary::causeOf);

    /** JDK 8 has a {@code Full GC} too, but gives the heap's capacity behind its sizes. */
    static boolean beginsAt(Line line, int message) {
        int title = titleAt(line, message);
        if (!line.has(title, FULL)) {
            return line.has(title, INCREMENTAL);
        }
        int close = closeOfCause(line, title);
        Sizes sizes = new Sizes();
        return close >= 0 && sizes.change(line, close + 2) != null && line.at(sizes.next()) != '(';
    }

    /** Returns whether a pause is named here, in whatever words. */
    static boolean resembles(Line line, int message) {
        return line.has(message, PAUSE) || line.has(message, INCREMENTAL) || line.has(message, FULL);
    }

    /** Returns null if the line is damaged or cut. */
    @Nullable
    GcCollection read(Line line, int message) {
        int title = titleAt(line, message);
        boolean full = line.has(title, FULL);
        int close = full || line.has(title, INCREMENTAL) ? closeOfCause(line, title) : -1;
        Usage heap = close < 0 ? null : sizes.change(line, close + 2);
        if (heap == null) {
            return null;
        }
        String cause = cause(line, title + (full ? FULL : INCREMENTAL).length(), close);
        GcCollection gc = collection(full, cause, durationNs(line, sizes.next()));
        if (gc != null) {
            gc.setHeap(heap);
            gc.setFreedBytes(Math.max(0, -Sizes.growth(heap)));
        }
        return gc;
    }

    String cause(Line line, int from, int to) {
        return causes.get(line, from, to);
    }

    /** Returns null if no pause can have taken this long. */
    static @Nullable GcCollection collection(boolean full, @Nullable String cause, long pauseNs) {
        if (pauseNs < 0 || pauseNs > EventLimits.MAX_DURATION_NS) {
            return null;
        }
        return StopTheWorld.collection(
                full ? GcKind.full : GcKind.young, full ? "Full GC" : "Incremental GC", NONE, cause, pauseNs);
    }

    private long durationNs(Line line, int from) {
        if (line.at(from) != ',') {
            return line.at(from) == ' ' ? numbers.nanos(line, line.skipSpaces(from)) : BAD;
        }
        long seconds = numbers.integer(line, line.skipSpaces(from + 1));
        long billionths = numbers.fraction(line, numbers.next());
        boolean valid = seconds != BAD && seconds < Numbers.BILLION && line.has(numbers.next(), " secs");
        return valid ? seconds * Numbers.BILLION + billionths : BAD;
    }

    private static int titleAt(Line line, int message) {
        return line.has(message, PAUSE) ? message + PAUSE.length() : message;
    }

    private static int closeOfCause(Line line, int title) {
        return line.indexOf(") ", title);
    }

    /** A request by the application gets the name that it has on other JVMs. */
    private static String causeOf(String text) {
        return text.startsWith("java.lang.System.gc") ? "System.gc()" : text.strip();
    }
}
