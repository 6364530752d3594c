package io.heapflux.readers.v8;

import io.heapflux.readers.text.Line;
import org.jspecify.annotations.Nullable;

/**
 * The block that V8 prints when its heap runs out. It is the last 512 bytes of the trace, whether or not that was
 * switched on, so its records are cut at both ends and can repeat earlier lines.
 */
final class CrashReport {
    private static final String TITLE = "<--- Last few GCs --->";
    private static final String[] AFTER = {"<--- JS stacktrace", "FATAL ERROR:", "# Fatal"};
    private static final int MAX_LINES = 100;

    private final Isolates isolates;
    private int linesLeft;
    private @Nullable String isolate;

    CrashReport(Isolates isolates) {
        this.isolates = isolates;
    }

    static boolean beginsIn(Line line) {
        return line.endsWith(TITLE);
    }

    void advance(Line line) {
        if (beginsIn(line)) {
            close();
            linesLeft = MAX_LINES;
        } else if (linesLeft > 0 && (--linesLeft == 0 || line.hasAny(line.start(), AFTER))) {
            close();
        }
    }

    /** Returns whether a record of this isolate is part of a report. Other isolates' traces can run through one. */
    boolean holds(String writer) {
        if (linesLeft > 0 && isolate == null) {
            isolate = writer;
        }
        return writer.equals(isolate);
    }

    boolean isOpen() {
        return linesLeft > 0;
    }

    private void close() {
        Isolate crashed = isolate == null ? null : isolates.find(isolate);
        if (crashed != null) {
            crashed.crash();
        }
        isolate = null;
        linesLeft = 0;
    }
}
