package io.heapflux.cli.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.web.Filter;
import io.heapflux.pipeline.web.Range;
import io.heapflux.schemas.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. A wrong one throws {@link BadInputException}. */
record Query(Map<String, List<String>> parameters) {
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_LIMIT = 1000;
    /** Far beyond any clock, and far from overflow. */
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}");

    String text(String name) {
        return parameters.getOrDefault(name, List.of("")).get(0);
    }

    @Nullable
    Long number(String name) {
        String text = text(name);
        if (!text.isEmpty() && !NUMBER.matcher(text).matches()) {
            throw new BadInputException("'" + name + "' must be a whole number");
        }
        return text.isEmpty() ? null : Long.valueOf(text);
    }

    Filter filter() {
        return new Filter(text("q"));
    }

    int limit() {
        return (int) Math.max(1, Math.min(MAX_LIMIT, requireNonNullElse(number("limit"), (long) DEFAULT_LIMIT)));
    }

    /** Takes {@code from} and {@code to}, or else the {@code last} milliseconds up to the latest time, or else all. */
    Range range(long latestMs) {
        Long from = number("from");
        Long to = number("to");
        if (from != null && to != null) {
            if (from >= to) {
                throw new BadInputException("'from' must be before 'to'");
            }
            return new Range(from, to);
        }
        Long last = number("last");
        return last == null || last <= 0 ? Range.ALL : Range.following(latestMs, last);
    }
}
