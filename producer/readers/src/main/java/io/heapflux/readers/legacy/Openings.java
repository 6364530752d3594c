package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.legacy.Label.Role;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;

/** Tells the brackets that open a pause from look-alikes, such as an application's {@code [GC monitor]}. */
final class Openings {
    /** What can follow a bare label, besides a figure. Some flags write their text without a space before it. */
    private static final String[] SEQUELS = {
        "(", "[", "--", "{Heap", "#", "Before GC", "Adaptive", "PSAdaptive", "TLAB", "Desired survivor", "invoke="
    };

    private static final int MAX_CAUSE_BYTES = 64;

    private final TextCache<String> causes = new TextCache<>(cause -> cause.equals("System") ? "System.gc()" : cause);

    static boolean opensPause(Line line, int bracket, Label label) {
        if (label.role() != Role.PAUSE) {
            return false;
        }
        int end = label.end(bracket);
        int next = line.skipSpaces(end);
        if (Stamps.precede(line, bracket)) {
            return line.at(next) != ']';
        }
        boolean figure = line.isDigit(next)
                && (line.indexOf(':', next) > 0 || line.indexOf("K", next) > 0 || line.indexOf("M->", next) > 0);
        return next == line.end()
                || figure
                || line.hasAny(next, SEQUELS)
                || (label.collector() == Collector.G1 && line.at(next) == ',');
    }

    /** In a detailed log a colon follows the name, and the bracket is part of a pause. */
    static boolean isParNewPause(Line line, int bracket) {
        int end = bracket + "[ParNew".length();
        return line.has(bracket, "[ParNew") && (end == line.end() || (line.at(end) == ' ' && line.isDigit(end + 1)));
    }

    /** Reads the cause in the parentheses behind the label, which nest in {@code (System.gc())}. */
    int readCause(Line line, int labelEnd, PauseRecord pause) {
        int open = labelEnd + 1;
        if (!line.has(labelEnd, ' ', '(') || pause.readNote(line, open) || !Character.isUpperCase(line.at(open + 1))) {
            return labelEnd;
        }
        int depth = 0;
        for (int i = open; i < open + MAX_CAUSE_BYTES; i++) {
            int character = line.at(i);
            if (character == '[') {
                break;
            } else if (character == '(') {
                depth++;
            } else if (character == ')' && --depth == 0) {
                pause.cause = causes.get(line, open + 1, i);
                return i + 1;
            }
        }
        return labelEnd;
    }
}
