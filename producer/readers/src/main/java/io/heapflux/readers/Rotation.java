package io.heapflux.readers;

import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts still to read, ordered by their content: rotated files form a ring, so a suffix is not the order. */
final class Rotation {
    private record Part(Source source, Beginning beginning) {
        Position first() {
            return beginning.position();
        }
    }

    /** A JVM's start, as its dates less its uptimes give it, varies by their rounding. */
    private static final long SAME_START_NS = 20_000_000;

    private final List<Part> parts = new ArrayList<>();

    /** The families that the log being read has been found in. */
    private final Set<String> ownFamilies = new HashSet<>();

    void add(Source source, Beginning beginning) {
        Position first = beginning.position();
        int index = parts.size();
        while (index > 0 && first.isBefore(parts.get(index - 1).first())) {
            index--;
        }
        parts.add(index, new Part(source, beginning));
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Takes the youngest part of the earliest log. Its date can be later than the others' if the clock was set back. */
    Source takeEarliest() {
        int youngest = 0;
        boolean dated = parts.get(0).first().wallNs() != Position.NONE;
        for (int i = 1; dated && i < parts.size(); i++) {
            if (parts.get(i).source().family().equals(parts.get(0).source().family())
                    && !parts.get(youngest).first().atStart()
                    && parts.get(i).first().isYoungerThan(parts.get(youngest).first())) {
                youngest = i;
            }
        }
        ownFamilies.clear();
        return parts.remove(youngest).source();
    }

    /** Takes a part that overlaps the log being read. What follows it follows that log. */
    void takeCopy(Source copy, Source original) {
        parts.removeIf(part -> part.source().equals(copy));
        ownFamilies.add(copy.family());
        ownFamilies.add(original.family());
    }

    /** Takes the part in which the same process went on writing after {@code end}, if there is one. */
    @Nullable
    Source takeSuccessor(Source previous, Position end, Trail trail, LogContext context) {
        ownFamilies.add(previous.family());
        int renamed = -1;
        int nextOfFamily = -1;
        int afterClockStep = -1;
        boolean restarted = false;
        int adjoining = -1;
        Set<String> families = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean sameFamily = ownFamilies.contains(part.source().family());
            boolean earliest = families.add(part.source().family());
            if (sameFamily) {
                // The parts behind another process's start are that process's.
                restarted |= part.first().atStart() && part.first().wallNs() != Position.NONE;
                boolean followsByDate =
                        !restarted && part.first().mayFollow(end) && (earliest || end.wallNs() != Position.NONE);
                nextOfFamily = followsByDate && nextOfFamily < 0 ? i : nextOfFamily;
                afterClockStep = part.first().carriesOn(end) ? younger(afterClockStep, i) : afterClockStep;
            } else if (renamed < 0 && nextOfFamily < 0 && earliest && mayBeRenamed(part, previous, end, trail)) {
                renamed = i;
            }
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
        if (renamed >= 0 && hasSameStart(parts.get(renamed).first(), end)) {
            return parts.remove(renamed).source();
        }
        // Without adjoining GC ids only the name links two parts, and an earlier part has the better claim.
        boolean byName = nextOfFamily >= 0;
        if (byName && parts.get(nextOfFamily).first().gcId() == Position.NONE) {
            return parts.remove(younger(nextOfFamily, afterClockStep)).source();
        }
        if (adjoining >= 0) {
            return parts.remove(adjoining).source();
        }
        if (afterClockStep >= 0 && end.wallNs() != Position.NONE) {
            return parts.remove(afterClockStep).source();
        }
        if (!byName && renamed >= 0) {
            Source next = parts.remove(renamed).source();
            context.findings()
                    .note(
                            next.name() + " was read as the next part of " + previous.name()
                                    + ", since its times carry on from there. If it is another JVM's, move it to another folder.");
            return next;
        }
        if (!byName || end.exited()) {
            return null;
        }
        Source next = parts.remove(nextOfFamily).source();
        if (end.gcId() != Position.NONE) {
            context.continuity().addSeam();
            context.findings()
                    .note("Collections are missing between " + previous.name() + " and " + next.name()
                            + ": a rotated part may have been left out.");
        }
        return next;
    }

    /** JDK 8 seldom logs GC ids, so under another name only its times can show that a part comes next. */
    private static boolean mayBeRenamed(Part part, Source previous, Position end, Trail trail) {
        Position first = part.first();
        if (first.gcId() != Position.NONE || end.gcId() != Position.NONE || end.exited()) {
            return false;
        }
        return first.mayFollow(end)
                && trail.isSameKindOfJvm(part.beginning())
                && (hasSameStart(first, end)
                        || (part.source().folder().equals(previous.folder())
                                && trail.keepsPace(end, part.beginning())));
    }

    private static boolean hasSameStart(Position first, Position end) {
        return first.wallNs() != Position.NONE
                && first.uptimeNs() != Position.NONE
                && Math.abs((first.wallNs() - first.uptimeNs()) - (end.wallNs() - end.uptimeNs())) <= SAME_START_NS;
    }

    /** Takes two indexes, of which one may be -1. */
    private int younger(int one, int other) {
        boolean otherIsYounger = one < 0
                || (other >= 0
                        && parts.get(other).first().isYoungerThan(parts.get(one).first()));
        return otherIsYounger ? other : one;
    }
}
