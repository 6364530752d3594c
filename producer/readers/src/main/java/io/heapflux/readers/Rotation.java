package io.heapflux.readers;

import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts still to read, ordered by their content: rotated files form a ring, so a suffix is not the order. */
final class Rotation {
    private record Part(Source source, Position first) {}

    private final List<Part> parts = new ArrayList<>();

    void add(Source source, Position first) {
        int index = parts.size();
        while (index > 0 && first.isBefore(parts.get(index - 1).first())) {
            index--;
        }
        parts.add(index, new Part(source, first));
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    Source takeEarliest() {
        return parts.remove(0).source();
    }

    /** Takes the part in which the same process went on writing after {@code end}, if there is one. */
    @Nullable
    Source takeSuccessor(Source previous, Position end, Findings findings) {
        int earliestOfFamily = -1;
        int adjoining = -1;
        Set<String> families = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean sameFamily = part.source().family().equals(previous.family());
            boolean earliest = families.add(part.source().family());
            earliestOfFamily = sameFamily && earliest ? i : earliestOfFamily;
            if (!part.first().mayFollow(end) || !part.first().adjoins(end)) {
                continue;
            }
            if (sameFamily) {
                adjoining = i;
                break;
            }
            // Replicas pass through much the same ids, so no part is taken from the middle of another log.
            if (adjoining < 0 && earliest && !end.exited()) {
                adjoining = i;
            }
        }
        // Without adjoining GC ids only the name links two parts, and an earlier part has the better claim.
        boolean byName =
                earliestOfFamily >= 0 && parts.get(earliestOfFamily).first().mayFollow(end);
        if (byName && parts.get(earliestOfFamily).first().gcId() == Position.NONE) {
            return parts.remove(earliestOfFamily).source();
        }
        if (adjoining >= 0) {
            return parts.remove(adjoining).source();
        }
        if (!byName || end.exited()) {
            return null;
        }
        Source next = parts.remove(earliestOfFamily).source();
        if (end.gcId() != Position.NONE) {
            findings.note("Collections are missing between " + previous.name() + " and " + next.name()
                    + ": a rotated part may have been left out.");
        }
        return next;
    }
}
