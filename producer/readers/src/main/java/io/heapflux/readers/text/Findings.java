package io.heapflux.readers.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The line counts and notes of one reading. Notes never quote a line, which could be the application's. */
public final class Findings {
    private static final int MAX_NOTES = 40;
    private static final int MAX_LINES_NAMED = 5;

    private final Set<String> notes = new LinkedHashSet<>();
    private final List<String> firstUnrecognised = new ArrayList<>();
    private boolean notesLeftOut;
    private long lines;
    private long skippedLines;
    private long unrecognisedLines;

    /** Adds a sentence for the user, unless it is there already. */
    public void note(String sentence) {
        if (notes.size() < MAX_NOTES) {
            notes.add(sentence);
        } else if (!notes.contains(sentence)) {
            notesLeftOut = true;
        }
    }

    public void cutShort(String name) {
        note(name + " is cut short: everything before the cut was read.");
    }

    /** Counts a line that looks like GC output and was not understood, unless the end of its file explains that. */
    public void unrecognised(Line line) {
        if (!line.isTerminated()) {
            cutShort(line.sourceName());
        } else if (++unrecognisedLines <= MAX_LINES_NAMED) {
            firstUnrecognised.add(line.sourceName() + ":" + line.number());
        }
    }

    void skipOverlong(Line line) {
        skippedLines++;
        note(line.sourceName() + " has lines longer than 1 MiB, which were skipped.");
    }

    public long skippedLines() {
        return skippedLines;
    }

    void countLine() {
        lines++;
    }

    public long lines() {
        return lines;
    }

    public long unrecognisedLines() {
        return unrecognisedLines;
    }

    public List<String> notes() {
        List<String> all = new ArrayList<>();
        if (unrecognisedLines > 0) {
            long more = unrecognisedLines - firstUnrecognised.size();
            all.add("GC lines that were not understood: " + String.join(", ", firstUnrecognised)
                    + (more > 0 ? " and " + more + " more." : "."));
        }
        all.addAll(notes);
        if (notesLeftOut) {
            all.add("Further notes were left out.");
        }
        return List.copyOf(all);
    }
}
