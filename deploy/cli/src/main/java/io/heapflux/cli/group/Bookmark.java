package io.heapflux.cli.group;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * A committed offset, whose metadata lists the records before it that are still needed.
 *
 * @param next the first offset that is new
 * @param wanted ascending. The last one stands for all from there on, so a list that is cut only costs more reading.
 */
record Bookmark(long next, NavigableSet<Long> wanted, List<String> notes) {
    /** For each of the two lists. A broker takes 4,096 characters by default. */
    private static final int MAX_CHARS = 2000;

    private static final int RADIX = Character.MAX_RADIX;

    static Bookmark of(long next, Collection<Long> kept, List<String> notes) {
        NavigableSet<Long> wanted = new TreeSet<>(kept);
        wanted.add(next);
        return new Bookmark(next, wanted, notes);
    }

    static Bookmark read(OffsetAndMetadata committed) {
        String[] parts = committed.metadata().split(";", -1);
        if (parts.length != 2) {
            // An operator has moved the group's offsets.
            return of(committed.offset(), List.of(), List.of());
        }
        NavigableSet<Long> wanted = new TreeSet<>();
        long offset = 0;
        for (String step : parts[0].split(",", -1)) {
            offset += Long.parseLong(step, RADIX);
            wanted.add(offset);
        }
        return new Bookmark(committed.offset(), wanted, parts[1].isEmpty() ? List.of() : List.of(parts[1].split(",")));
    }

    OffsetAndMetadata toCommit() {
        List<String> steps = new ArrayList<>();
        long previous = 0;
        for (long offset : wanted) {
            steps.add(Long.toString(offset - previous, RADIX));
            previous = offset;
        }
        return new OffsetAndMetadata(next, joinWhatFits(steps) + ";" + joinWhatFits(notes));
    }

    /** Returns the first offset from this one on that must be read. */
    long firstWantedFrom(long offset) {
        Long listed = wanted.ceiling(offset);
        return listed == null ? offset : listed;
    }

    private static String joinWhatFits(List<String> words) {
        StringJoiner text = new StringJoiner(",");
        for (String word : words) {
            if (text.length() + word.length() >= MAX_CHARS) {
                break;
            }
            text.add(word);
        }
        return text.toString();
    }
}
