package io.heapflux.cli.collect;

import io.heapflux.cli.io.Streams;
import io.heapflux.readers.text.Findings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the user of a reader's findings as they come, each once. */
final class Notes {
    private final Findings findings = new Findings();
    private final Set<String> told = new HashSet<>();
    private long toldUnrecognised;

    Findings findings() {
        return findings;
    }

    void tellNew() {
        // The first note changes with each line that is not understood, so it is repeated only at each doubling.
        long unrecognised = findings.unrecognisedLines();
        List<String> notes = findings.notes();
        if (unrecognised > 2 * toldUnrecognised) {
            toldUnrecognised = unrecognised;
            Streams.tell(notes.get(0));
        }
        notes.stream().skip(unrecognised > 0 ? 1 : 0).filter(told::add).forEach(Streams::tell);
    }
}
