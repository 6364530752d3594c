package io.heapflux.readers.legacy;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Splits a log into the lives of its JVMs, by their banners, their exits and their clocks. */
final class Runs {
    private final LogContext context;
    private final Brackets brackets;
    private final Map<String, Integer> ids = new HashMap<>();

    private LegacyRun current;
    private @Nullable LegacyRun first;
    private boolean expectsRepeatedBanner;
    private boolean behindHeapTitle;
    private boolean prefixed = true;

    Runs(LogContext context, Brackets brackets) {
        this.context = context;
        this.brackets = brackets;
        this.current = new LegacyRun(context, new RunId(ids));
    }

    LegacyRun current() {
        return current;
    }

    LegacyRun first() {
        return first == null ? current : first;
    }

    /** Reads the lines that are not made of brackets, and returns whether no record can stand in this one. */
    boolean readPlainLine(Line whole) {
        Line line = prefixed ? Banner.withoutPrefix(whole) : whole;
        int start = line.skipSpaces(line.start());
        boolean wasBehindHeapTitle = behindHeapTitle;
        behindHeapTitle = line.at(line.end() - 1) == ':' && line.indexOf(" GC invocations=", start) > 0;
        switch (line.at(start)) {
            case 'H' -> {
                // JDK 5 and older repeat this word in every heap that PrintHeapAtGC shows.
                if (line.has(start, "Heap")
                        && line.skipSpaces(start + "Heap".length()) == line.end()
                        && !wasBehindHeapTitle) {
                    current.exit();
                }
            }
            case 'J', 'O' -> {
                if (Banner.namesJvm(line)) {
                    readBanner(line);
                }
            }
            case 'C', 'M', 'T' -> {
                return current.readRemark(line, start);
            }
            default -> expectsRepeatedBanner |= Banner.beginsRotatedPart(line);
        }
        return false;
    }

    /** Says whether other text stood before a pause's record. Only then need later lines be searched for a banner. */
    void setPrefixed(boolean value) {
        prefixed = value;
    }

    /** Returns the run in which a pause with these stamps begins. */
    LegacyRun at(Stamps stamps) {
        if (current.isContradictedBy(stamps)) {
            beginNext();
        }
        expectsRepeatedBanner = false;
        current.observe(stamps);
        return current;
    }

    void finish(boolean anotherRunBegins) {
        if (brackets.record() != null) {
            context.findings().cutShort(context.name());
            brackets.clear();
        }
        current.finish(anotherRunBegins);
    }

    private void readBanner(Line line) {
        if (!expectsRepeatedBanner && current.hasBegun()) {
            beginNext();
        }
        current.readBanner(line, !expectsRepeatedBanner);
        expectsRepeatedBanner = false;
    }

    private void beginNext() {
        finish(true);
        first = first();
        current = new LegacyRun(context, new RunId(ids));
    }
}
