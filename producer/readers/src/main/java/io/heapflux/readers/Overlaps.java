package io.heapflux.readers;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts that begin inside the log being read, as when a rotated set was copied twice. A part is suspected
 * when one of its first GC lines goes by, and is a copy if all lines from there agree until one of the two ends.
 */
final class Overlaps {
    /** A line of a part that few other logs would have, since a GC ends on it. */
    record Landmark(int length, int key, long hash) {
        static Landmark of(Line line) {
            return new Landmark(line.end() - line.start(), keyOf(line), hashOf(line));
        }
    }

    /** A part whose lines were read already, up to and with the {@code shared} first from its landmark on. */
    record Copy(Source source, long landmark, long shared, boolean goesOn) {
        /** Returns a filter for one reading of the part, which refuses the lines that were read. */
        Predicate<Line> newLines() {
            Stretch read = new Stretch(landmark, shared);
            return line -> !read.add(line);
        }
    }

    /** Counts and hashes up to a number of whole lines, from a landmark on. */
    private static final class Stretch {
        private final long landmark;
        private final long limit;
        private boolean begun;
        private long lines;
        private long hash;

        Stretch(long landmark, long limit) {
            this.landmark = landmark;
            this.limit = limit;
        }

        /** Returns false for a line behind the stretch. */
        boolean add(Line line) {
            if (begun && lines == limit) {
                return false;
            }
            long ofLine = hashOf(line);
            begun |= ofLine == landmark;
            if (begun && lines < limit && line.isTerminated()) {
                lines++;
                hash = hash * HASH_FACTOR + ofLine;
                return true;
            }
            return !begun;
        }
    }

    private record Suspect(Source source, Stretch inPart, Stretch inLog) {
        boolean isLonger() {
            return inLog.lines < inPart.lines;
        }
    }

    private static final int MAX_STUB_BYTES = 64 * 1024;
    private static final long HASH_FACTOR = 0x9e3779b97f4a7c15L;

    private final Findings findings;
    private final BitSet keys = new BitSet();
    private final Map<Long, List<Source>> unreadByLandmark = new HashMap<>();
    private final Map<Source, List<Landmark>> landmarks = new HashMap<>();
    private final List<Suspect> suspects = new ArrayList<>();

    /** A bit for the length of each landmark, modulo 64. */
    private long lengths;

    Overlaps(Findings findings) {
        this.findings = findings;
    }

    /** Looks out for a part, which must be one that can be read more than once. */
    void watch(Source part, List<Landmark> ofPart) {
        landmarks.put(part, ofPart);
        for (Landmark landmark : ofPart) {
            lengths |= 1L << landmark.length();
            keys.set(landmark.key());
            unreadByLandmark
                    .computeIfAbsent(landmark.hash(), unknown -> new ArrayList<>())
                    .add(part);
        }
    }

    void forget(Source part) {
        for (Landmark landmark : landmarks.getOrDefault(part, List.of())) {
            unreadByLandmark.computeIfPresent(
                    landmark.hash(), (hash, parts) -> parts.remove(part) && parts.isEmpty() ? null : parts);
        }
    }

    /** Takes the log's next line. Returns false for a last line that is cut, if a copy has the whole of it. */
    boolean see(Line line) {
        if ((lengths & (1L << (line.end() - line.start()))) != 0 && keys.get(keyOf(line))) {
            suspectPartsWith(hashOf(line));
        }
        return suspects.isEmpty() || compare(line);
    }

    private void suspectPartsWith(long landmark) {
        for (Source part : List.copyOf(unreadByLandmark.getOrDefault(landmark, List.of()))) {
            forget(part);
            Stretch inPart = measure(part, landmark, Long.MAX_VALUE);
            suspects.add(new Suspect(part, inPart, new Stretch(landmark, inPart.lines)));
        }
    }

    private boolean compare(Line line) {
        suspects.forEach(suspect -> suspect.inLog().add(line));
        return line.isTerminated() || suspects.stream().noneMatch(Suspect::isLonger);
    }

    /** Takes the next part that has turned out to be a copy. Call it between two parts, until it returns null. */
    @Nullable
    Copy takeCopy(Source previous) {
        while (!suspects.isEmpty()) {
            Suspect suspect = suspects.remove(0);
            Stretch inLog = suspect.inLog();
            Stretch inPart =
                    suspect.isLonger() ? measure(suspect.source(), inLog.landmark, inLog.lines) : suspect.inPart();
            if (inPart.hash == inLog.hash) {
                return new Copy(suspect.source(), inLog.landmark, inLog.lines, suspect.isLonger());
            }
            findings.note(suspect.source().name() + " shares a collection with " + previous.name()
                    + ", but not the lines after it. Both were read, so collections may count twice.");
        }
        return null;
    }

    /** Returns whether a short part is only the first bytes of another. */
    static boolean isStub(Source part, Source of) {
        byte[] stub = head(part);
        return stub.length < MAX_STUB_BYTES && Arrays.mismatch(stub, head(of)) == stub.length;
    }

    private static byte[] head(Source part) {
        try (Content content = Content.head(part, MAX_STUB_BYTES)) {
            return content.bytes().readNBytes(MAX_STUB_BYTES);
        } catch (IOException e) {
            throw part.unreadable(e);
        }
    }

    private static Stretch measure(Source part, long landmark, long limit) {
        Stretch stretch = new Stretch(landmark, limit);
        TextLog log = TextLog.probe(part.name(), event -> {}).keeping(line -> {
            stretch.add(line);
            return false;
        });
        try (Content content = Content.of(part, bytes -> {})) {
            log.read(part, content);
        } catch (IOException e) {
            throw part.unreadable(e);
        }
        return stretch;
    }

    /** Rules out nearly every line without hashing it. GC lines differ most in their last figure. */
    private static int keyOf(Line line) {
        int end = line.end();
        int key = ((end - line.start()) * 31 + line.at(end - 3)) * 31 + line.at(end - 4);
        return ((key * 31 + line.at(end - 8)) * 31 + line.at(end - 9)) & 0xffff;
    }

    private static long hashOf(Line line) {
        long hash = line.container().hashCode();
        for (int i = line.start(); i < line.end(); i++) {
            hash = (hash + line.at(i)) * HASH_FACTOR;
        }
        return hash;
    }
}
