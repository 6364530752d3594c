package io.heapflux.readers.android;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import java.util.List;

/** The figures of {@code <cause> <collector> GC freed …, <used>/<total>, paused <pause>,… total <duration>}. */
final class GcLine {
    /** What stands before {@code GC freed}. */
    record Title(String cause, String collector, GcKind kind, boolean concurrent) {
        static Title parse(String text) {
            int space = text.indexOf(' ');
            String collector = text.substring(space + 1);
            boolean concurrent = collector.contains("concurrent");
            boolean young = collector.contains("sticky") || collector.contains("young");
            return new Title(
                    text.substring(0, Math.max(0, space)),
                    collector,
                    young ? GcKind.young : concurrent ? GcKind.concurrent : GcKind.full,
                    concurrent);
        }

        /** Returns the collector without the word for how much it collects. */
        String family() {
            return collector.replaceFirst("^(sticky|young|partial) ", "");
        }
    }

    static final String FREED = "GC freed ";
    static final String WAIT = "GcToComplete blocked ";

    private static final String[] COLLECTOR_ENDINGS = {"sweep ", "copying ", "compact ", "semispace "};
    private static final int MAX_PAUSES = 16;
    private static final int MAX_TITLE_BYTES = 128;

    final long[] pauseNs = new long[MAX_PAUSES];
    int pauses;
    long durationNs;
    Title title = Title.parse("");

    private final ArtNumbers numbers = new ArtNumbers();
    private final TextCache<Title> titles = new TextCache<>(Title::parse);

    /** Returns where {@link #FREED} or {@link #WAIT} stands in a line of ART's, or -1. */
    static int markerIn(Line line, int from) {
        for (int at = line.indexOf('G', from); at >= 0; at = line.indexOf('G', at + 1)) {
            if (line.has(at, FREED)) {
                return followsCollector(line, at) || line.indexOf(" AllocSpace ", at) > 0 ? at : -1;
            } else if (line.has(at, WAIT) && line.has(at - "WaitFor".length(), "WaitFor")) {
                return at;
            }
        }
        return -1;
    }

    private static boolean followsCollector(Line line, int marker) {
        for (String ending : COLLECTOR_ENDINGS) {
            if (line.has(marker - ending.length(), ending)) {
                return true;
            }
        }
        return false;
    }

    /** Returns false if the title or the times are damaged. */
    boolean read(Line line, int message, int marker) {
        int start = titleStart(line, message, marker);
        int paused = line.indexOf("paused ", marker);
        if (paused < 0 || start >= marker) {
            return false;
        }
        title = titles.get(line, start, marker - 1);
        int index = paused + "paused ".length();
        for (pauses = 0; line.isDigit(index) && pauses < MAX_PAUSES; pauses++) {
            pauseNs[pauses] = numbers.duration(line, index);
            if (pauseNs[pauses] == BAD) {
                return false;
            }
            index = line.at(numbers.next()) == ',' ? numbers.next() + 1 : numbers.next();
        }
        index = line.skipSpaces(index);
        durationNs = line.has(index, "total ") ? numbers.duration(line, index + "total ".length()) : BAD;
        return durationNs != BAD && !title.cause().isEmpty() && (durationNs > 0 || line.isTerminated());
    }

    /** The cause is the only word in it with a capital, which finds it behind a prefix of any other tool too. */
    private static int titleStart(Line line, int message, int marker) {
        int earliest = Math.max(message, marker - MAX_TITLE_BYTES);
        int index = marker - 1;
        while (index > earliest && (isLower(line.at(index)) || line.at(index) == ' ' || line.at(index) == '+')) {
            index--;
        }
        while (index > earliest && Character.isLetter(line.at(index - 1))) {
            index--;
        }
        return Character.isLetter(line.at(index)) ? index : marker;
    }

    private static boolean isLower(int character) {
        return character >= 'a' && character <= 'z';
    }

    /** Returns the collection of the line that was read. Sizes that are not understood are unknown. */
    GcCollection collection(Line line, int marker) {
        GcCollection gc = new GcCollection();
        gc.setKind(title.kind());
        gc.setName(title.collector());
        gc.setCause(title.cause());
        gc.setBlocking(title.cause().equals("Alloc") || title.cause().equals("Explicit"));
        gc.setDurationNs(durationNs);
        gc.setPauseNs(isOnePause() ? pauseNs[0] : null);
        gc.setSpaces(List.of());
        gc.setPhases(List.of());
        gc.setFailures(List.of());

        long freed = size(line, marker + FREED.length());
        int comma = line.indexOf(", ", marker);
        long large = comma < 0 ? BAD : size(line, comma + 2);
        gc.setFreedBytes(freed == BAD || large == BAD ? null : Math.min(freed + large, EventLimits.MAX_BYTES));

        int free = line.indexOf("% free, ", marker);
        long used = free < 0 ? BAD : numbers.bytes(line, free + "% free, ".length());
        if (used != BAD) {
            gc.setHeap(new Usage(null, used, null, ArtNumbers.known(numbers.bytes(line, numbers.next() + 1))));
        }
        return gc;
    }

    /** Returns whether it stopped the world throughout, so that its pause is no event of its own. */
    boolean isOnePause() {
        return pauses == 1 && !title.concurrent();
    }

    /** Reads {@code 12KB} or {@code 345(12KB)}. */
    private long size(Line line, int from) {
        int index = line.at(from) == '-' ? from + 1 : from;
        while (line.isDigit(index)) {
            index++;
        }
        return numbers.bytes(line, line.at(index) == '(' ? index + 1 : from);
    }
}
