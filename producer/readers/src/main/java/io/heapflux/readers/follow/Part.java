package io.heapflux.readers.follow;

import static java.util.Objects.requireNonNull;

import io.heapflux.readers.TextLog;
import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.OpenFile;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One open file of a log, with what tells it from the others and where it belongs among them. */
record Part(Listing.Entry entry, OpenFile file, Head head) {
    static final Comparator<Part> BY_FILE_TIME =
            Comparator.comparing(part -> part.entry().modified());

    static Part open(Listing.Entry entry) throws IOException {
        OpenFile file = new OpenFile(entry.path());
        try {
            return new Part(entry, file, new Head(file.head(Head.MAX_BYTES)));
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    static void closeAll(Collection<Part> parts) throws IOException {
        for (Part part : parts) {
            part.file().close();
        }
    }

    /** Returns whether the other is a copy of this file, which has been written to since. */
    boolean hasOutgrown(Part other) {
        boolean comparable = !file.isCompressed() && !other.file.isCompressed();
        return comparable && head.covers(other.head) && entry.size() > other.entry.size();
    }

    /** Returns where it begins. What is wrong with a damaged part is said when it is read. */
    Position first() {
        try {
            return TextLog.firstPosition(file);
        } catch (BadInputException e) {
            return Position.UNKNOWN;
        }
    }

    /** Reads all of it with a reader of its own, and returns where it ends. */
    Position lookAhead(Consumer<Event> sink) {
        TextLog log = TextLog.probe(file.name(), sink);
        try (Content content = Content.of(file, bytes -> {})) {
            log.read(file, content);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        Position end = log.lastPosition();
        log.finish();
        return end;
    }

    /** Sorts by the dates in the parts. Uptime starts over with each process, so without dates the files' times decide. */
    static void sortOldestFirst(List<Part> parts) {
        if (parts.size() < 2) {
            return;
        }
        IdentityHashMap<Part, Position> firsts = new IdentityHashMap<>();
        parts.forEach(part -> firsts.put(part, part.first()));
        Comparator<Part> byContent =
                Comparator.comparing(firsts::get, (a, b) -> a.isBefore(b) ? -1 : b.isBefore(a) ? 1 : 0);
        boolean dated = firsts.values().stream().allMatch(first -> first.wallNs() != Position.NONE);
        parts.sort(dated ? byContent.thenComparing(BY_FILE_TIME) : BY_FILE_TIME.thenComparing(byContent));
        if (dated || firsts.values().stream().allMatch(first -> first.gcId() != Position.NONE)) {
            undoClockSteps(parts, firsts);
        }
    }

    /** Dates and file times both mislead once the clock was set back, so a part goes behind the one that it carries on. */
    private static void undoClockSteps(List<Part> parts, IdentityHashMap<Part, Position> firsts) {
        Comparator<Part> byAge =
                Comparator.comparing(firsts::get, (a, b) -> a.isYoungerThan(b) ? -1 : b.isYoungerThan(a) ? 1 : 0);
        Function<Part, Position> first = part -> requireNonNull(firsts.get(part));
        if (IntStream.range(1, parts.size()).allMatch(i -> byAge.compare(parts.get(i - 1), parts.get(i)) <= 0)) {
            return;
        }
        List<Part> heads = new ArrayList<>(parts);
        IdentityHashMap<Part, Part> successors = new IdentityHashMap<>();
        for (Part part : parts) {
            Position end = part.last();
            heads.stream()
                    .filter(next ->
                            byAge.compare(part, next) < 0 && first.apply(next).carriesOn(end))
                    .min(Comparator.comparing((Part next) -> !first.apply(next).mayFollow(end))
                            .thenComparing(byAge))
                    .ifPresent(next -> {
                        successors.put(part, next);
                        heads.remove(next);
                    });
        }
        parts.clear();
        for (Part head : heads) {
            for (Part part = head; part != null; part = successors.get(part)) {
                parts.add(part);
            }
        }
    }

    private Position last() {
        try {
            return lookAhead(event -> {});
        } catch (BadInputException e) {
            return Position.UNKNOWN;
        }
    }
}
