package io.heapflux.pipeline.web;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a viewer typed to narrow a list. It matches any part of a name, in either case. */
public record Filter(String text) {
    public static final Filter NONE = new Filter("");

    public Filter {
        text = text.strip().toLowerCase(Locale.ROOT);
    }

    boolean matches(@Nullable String... names) {
        return text.isEmpty()
                || Arrays.stream(names)
                        .anyMatch(name ->
                                name != null && name.toLowerCase(Locale.ROOT).contains(text));
    }
}
