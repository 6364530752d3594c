package io.heapflux.readers.source;

import java.util.Locale;
import java.util.Set;

/** Takes the extensions and rotation suffixes off a file's name. */
public final class FileNames {
    private static final Set<String> EXTENSIONS =
            Set.of("log", "gclog", "txt", "out", "json", "jsonl", "gz", "zip", "current", "old", "bak");

    private FileNames() {}

    /** Returns {@code gc} for {@code gc.log}, {@code gc.log.3.gz} and logrotate's {@code gc.log-20270102}. */
    public static String stem(String fileName) {
        String stem = fileName;
        for (int dot = stem.lastIndexOf('.'); dot > 0; dot = stem.lastIndexOf('.')) {
            String suffix = stem.substring(dot + 1).toLowerCase(Locale.ROOT);
            String word = withoutTrailingNumbers(suffix);
            if (!word.isEmpty() && !EXTENSIONS.contains(word)) {
                break;
            }
            stem = stem.substring(0, dot);
            if (word.equals("log")) {
                // Numbers further left belong to the name, as in app-1.2.log.
                break;
            }
        }
        return stem;
    }

    private static String withoutTrailingNumbers(String suffix) {
        int end = suffix.length();
        while (end > 0 && "0123456789-_".indexOf(suffix.charAt(end - 1)) >= 0) {
            end--;
        }
        return suffix.substring(0, end);
    }
}
