package io.heapflux.readers.text;

import java.util.HashMap;
import java.util.Map;

/**
 * Takes off names that nothing but spaces sets off: stern's {@code [namespace ]pod container}, or the stream in the
 * output of {@code aws logs tail}. They are told from words by a pod's suffix, or by a runtime's stamp behind them.
 */
final class BareNames {
    private static final int MAX_NAMES = 3;
    private static final int MAX_NAME_BYTES = 253;
    private static final int MAX_KNOWN = 4096;
    private static final Keywords<String> FIRST_WORDS = Keywords.of(
            "OpenJDK ", "Java HotSpot", "GC(", "[GC", "[Full GC", "[info", "<?xml", "<verbosegc", "<exclusive-");

    private final Map<String, Author> known = new HashMap<>();
    private final TextCache<Boolean> pods = new TextCache<>(Author::looksLikePod);
    private final int[] ends = new int[MAX_NAMES];

    boolean strip(Line line) {
        int count = findNames(line);
        for (int names = count; names > 0 && !known.isEmpty(); names--) {
            Author author = known.get(line.text(line.start, ends[names - 1]));
            if (author != null) {
                line.author = author;
                line.startAt(ends[names - 1] + 1);
                return true;
            }
        }
        int names = count > 0 && isStamp(line, ends[count - 1] + 1) ? count : 0;
        for (int pod = 0; names == 0 && pod + 1 < count; pod++) {
            names = pods.get(line, pod == 0 ? line.start : ends[pod - 1] + 1, ends[pod]) ? pod + 2 : 0;
        }
        String text = names == 0 ? "" : line.text(line.start, ends[names - 1]);
        // A lone word is more likely an application's unfinished line.
        if (names == 0 || (names == 1 && text.chars().allMatch(c -> Character.isLetter(c) || c == '.'))) {
            return false;
        }
        if (known.size() == MAX_KNOWN) {
            known.clear();
        }
        known.put(text, authorOf(text.split(" ", -1)));
        return strip(line);
    }

    private int findNames(Line line) {
        int count = 0;
        for (int from = line.start; count < MAX_NAMES && line.at(from) >= 'a' && line.at(from) <= 'z'; ) {
            int end = from;
            while (Prefixes.isNameCharacter(line.at(end)) || line.at(end) == '/') {
                end++;
            }
            if ((end < line.end && line.at(end) != ' ' && line.at(end) != '\t') || end - from > MAX_NAME_BYTES) {
                break;
            }
            ends[count++] = end;
            from = end + 1;
        }
        return count;
    }

    private static boolean isStamp(Line line, int index) {
        int digits = index;
        while (line.isDigit(digits) || (digits > index && (line.at(digits) == '.' || line.at(digits) == ','))) {
            digits++;
        }
        return (line.at(index) == '[' && line.isDigit(index + 1))
                || Timestamps.beginsAt(line, index)
                || (digits > index && line.has(digits, ": ["))
                || FIRST_WORDS.standAt(line, index);
    }

    private static Author authorOf(String[] names) {
        if (names.length > 1) {
            int last = names.length - 1;
            return Author.ofPod(last > 1 ? names[0] : "", names[last - 1], names[last]);
        }
        return Author.looksLikePod(names[0])
                ? Author.ofPod("", names[0], "")
                : new Author(names[0], "", null, names[0]);
    }
}
