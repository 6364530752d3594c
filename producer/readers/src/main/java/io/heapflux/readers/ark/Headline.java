package io.heapflux.readers.ark;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code [ <type> ] <used> (<committed>) -> <used> (<committed>) MB, <pause>(+<first pause>)ms, <reasons>}. */
final class Headline {
    static final String TAG = "[gc] ";

    private static final String REASON = "GCReason: ";
    private static final String MARK_REASON = ", MarkReason: ";

    private record Type(String name, GcKind kind) {
        static Type parse(String name) {
            if (name.startsWith("Shared")) {
                return new Type(name, GcKind.shared);
            } else if (name.contains("Young") || name.contains("Eden")) {
                return new Type(name, GcKind.young);
            }
            return new Type(
                    name, name.contains("Old") ? GcKind.old : name.contains("Compress") ? GcKind.full : GcKind.other);
        }
    }

    /** The pause that ended the collection, or null if the line says {@code nan}. */
    @Nullable
    Long totalNs;

    /** The pause that began its concurrent marking: 0 if it had none, and null if the line says {@code nan}. */
    @Nullable
    Long firstPauseNs;

    private final ArkNumbers numbers;
    private final TextCache<Type> types = new TextCache<>(Type::parse);
    private final TextCache<String> texts;

    Headline(ArkNumbers numbers, TextCache<String> texts) {
        this.numbers = numbers;
        this.texts = texts;
    }

    /** Takes the index behind the tag. */
    static boolean beginsAt(Line line, int from) {
        int open = line.skipSpaces(from);
        int close = line.has(open, "[ ") ? line.indexOf(" ] ", open) : -1;
        return close > open + 1 && (line.isDigit(close + 3) || line.has(close + 3, "nan"));
    }

    /** Returns the collection as far as this line gives it, or null for a damaged line. */
    @Nullable
    GcCollection read(Line line, int from) {
        int open = line.skipSpaces(from);
        int close = line.indexOf(" ] ", open);
        numbers.takeDamage();
        Long usedBefore = numbers.bytes(line, close + 3, ArkNumbers.MB);
        Long committedBefore = numbers.bytes(line, after(line, " ("), ArkNumbers.MB);
        Long usedAfter = numbers.bytes(line, after(line, ") -> "), ArkNumbers.MB);
        Long committedAfter = numbers.bytes(line, after(line, " ("), ArkNumbers.MB);
        totalNs = numbers.nanos(line, after(line, ") MB, "));
        boolean marked = line.has(numbers.next(), "(+");
        firstPauseNs = marked ? numbers.nanos(line, after(line, "(+")) : Long.valueOf(0);
        String unit = marked ? ")ms" : "ms";
        if (numbers.takeDamage() || !line.has(numbers.next(), unit)) {
            return null;
        }
        Type type = types.get(line, open + 2, close);
        GcCollection gc = new GcCollection();
        gc.setKind(type.kind());
        gc.setName(type.name());
        gc.setHeap(new Usage(usedBefore, usedAfter, committedBefore, committedAfter));
        gc.setFreedBytes(usedBefore == null || usedAfter == null ? null : Math.max(0, usedBefore - usedAfter));
        gc.setFailures(List.of());
        readReasons(line, numbers.next() + unit.length() + ", ".length(), gc);
        return gc;
    }

    /** Returns the line's end if the pattern is not there, where no number can be read. */
    private int after(Line line, String pattern) {
        return line.has(numbers.next(), pattern) ? numbers.next() + pattern.length() : line.end();
    }

    private void readReasons(Line line, int from, GcCollection gc) {
        int reason = line.has(from, REASON) ? from + REASON.length() : from;
        gc.setCause(words(line, reason));
        int mark = line.indexOf(MARK_REASON, reason);
        String markReason = mark < 0 ? null : words(line, mark + MARK_REASON.length());
        gc.setMarkReason("Not ConcurrentMark".equals(markReason) ? null : markReason);
    }

    /** A reason ends at a comma before the next attribute, or at a terminal's colour code. */
    private @Nullable String words(Line line, int from) {
        int end = from;
        while (line.at(end) >= ' ' && line.at(end) != ',') {
            end++;
        }
        return end == from ? null : texts.get(line, from, end);
    }
}
