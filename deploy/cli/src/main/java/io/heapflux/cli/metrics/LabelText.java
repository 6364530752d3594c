package io.heapflux.cli.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes a producer's name fit to be a label's value. Names that differ stay apart. */
final class LabelText {
    private static final int MAX_CHARS = 256;

    /** The text format has an escape for a line feed, and none for these. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\n]]");

    private LabelText() {}

    static String of(String name) {
        String shown = name.length() <= MAX_CHARS
                ? name
                : name.substring(0, MAX_CHARS) + "~" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
        return UNPRINTABLE
                .matcher(shown)
                .replaceAll(found ->
                        String.format(Locale.ROOT, "<U+%04X>", found.group().codePointAt(0)));
    }
}
