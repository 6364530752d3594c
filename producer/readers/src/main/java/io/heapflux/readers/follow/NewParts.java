package io.heapflux.readers.follow;

import io.heapflux.readers.text.Findings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files of a log that hold something new, and keeps them open until it is their turn. */
final class NewParts implements Closeable {
    private final Findings findings;
    private final Deque<Part> waiting = new ArrayDeque<>();
    /** Files that were read already, or are copies, as they were when that was found. */
    private final Map<Listing.Entry, Head> passedOver = new HashMap<>();

    NewParts(Findings findings) {
        this.findings = findings;
    }

    /** Opens the files that have not been judged as they are now. The caller must admit or close them. */
    List<Part> openUnjudged(Listing listing, List<Chain> chains) throws IOException {
        passedOver.keySet().retainAll(new HashSet<>(listing.entries()));
        if (dropTruncated() || chains.stream().anyMatch(Chain::isTruncated)) {
            passedOver.clear();
        }
        List<Part> opened = new ArrayList<>();
        for (Listing.Entry entry : listing.entries()) {
            if (passedOver.containsKey(entry)
                    || chains.stream().anyMatch(chain -> chain.reads(entry))
                    || waiting.stream().anyMatch(part -> part.entry().isSameFile(entry))) {
                continue;
            }
            try {
                opened.add(Part.open(entry));
            } catch (NoSuchFileException justRotated) {
                // The caller lists the files again, and sees that.
            } catch (AccessDeniedException e) {
                findings.note(entry.path() + " cannot be read: permission denied.");
            } catch (IOException e) {
                findings.note(entry.path() + " cannot be read: " + e.getMessage() + ".");
            }
        }
        return opened;
    }

    /** Returns the heads of the files that no chain reads, and that are not waiting for one. */
    List<Head> idleHeads(List<Part> opened) {
        return Stream.concat(passedOver.values().stream(), opened.stream().map(Part::head))
                .toList();
    }

    void admit(List<Part> opened, List<Chain> chains) throws IOException {
        // Of a file and its unfinished copy, the original comes first and is kept.
        opened.sort(Comparator.comparing((Part part) -> part.file().isCompressed())
                .thenComparing(part -> -part.entry().size()));
        List<Part> fresh = new ArrayList<>();
        for (Part part : opened) {
            boolean binary = part.head().isRecordingOrEventLog();
            if (binary) {
                findings.note(
                        part.file().name() + " is no text log, so it is not followed. replay --bootstrap sends it.");
            }
            if (binary
                    || part.head().isEmpty()
                    || chains.stream().anyMatch(chain -> chain.covers(part.head()))
                    || Stream.concat(waiting.stream(), fresh.stream())
                            .anyMatch(other -> other.head().covers(part.head()))) {
                passedOver.put(part.entry(), part.head());
                part.file().close();
            } else {
                fresh.add(part);
            }
        }
        if (!fresh.isEmpty()) {
            // A copy can turn up later than the parts that follow it.
            fresh.addAll(0, waiting);
            Part.sortOldestFirst(fresh);
            waiting.clear();
            waiting.addAll(fresh);
        }
    }

    /** Gives up the parts that were truncated while they waited, so that their copies take their place. */
    private boolean dropTruncated() throws IOException {
        List<Part> truncated = new ArrayList<>();
        for (Part part : waiting) {
            if (part.file().isTruncated()) {
                truncated.add(part);
            }
        }
        waiting.removeAll(truncated);
        Part.closeAll(truncated);
        return !truncated.isEmpty();
    }

    @Nullable
    Part takeOldest() {
        return waiting.poll();
    }

    @Override
    public void close() throws IOException {
        Part.closeAll(waiting);
    }
}
