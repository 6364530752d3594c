package io.heapflux.bench;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Pattern;

/** A number or time in a log that has to move on when the log is repeated. */
enum Stamp {
    ISO("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d"),
    IBM("[A-Z][a-z]{2} \\d\\d \\d\\d:\\d\\d:\\d\\d \\d{4}"),
    DEVICE("\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d"),
    UPTIME_SECONDS("(?<![\\d:+])\\d+(?=[.,]\\d{3}(?:: |s]))"),
    GC_ID("(?<=GC\\()\\d+"),
    UPTIME_MS("\\d+(?= ms: )"),
    XML_ID("(?<= id=\"| contextid=\"| totalid=\")\\d+");

    /** Each is longer than the dated logs that it is used for. */
    private static final long PERIOD_SECONDS = 10;

    private static final long LONG_PERIOD_SECONDS = 40;

    final String pattern;

    Stamp(String pattern) {
        this.pattern = pattern;
    }

    /** Returns what turns one of a log's stamps into its text in each copy. */
    Function<String, LongFunction<String>> moverIn(String log) {
        return switch (this) {
            case ISO -> first -> time(first, "uuuu-MM-dd'T'HH:mm:ss", PERIOD_SECONDS);
            case IBM -> first -> time(first, "MMM dd HH:mm:ss uuuu", LONG_PERIOD_SECONDS);
            case DEVICE -> first -> time("2027-" + first, "uuuu-MM-dd HH:mm:ss", LONG_PERIOD_SECONDS);
            case UPTIME_SECONDS -> numbers(log, PERIOD_SECONDS);
            case UPTIME_MS -> numbers(log, PERIOD_SECONDS * 100);
            case GC_ID, XML_ID -> numbers(log, 1);
        };
    }

    private static LongFunction<String> time(String first, String layout, long periodSeconds) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(layout, Locale.ENGLISH);
        LocalDateTime time = LocalDateTime.parse(first, format);
        return copy -> format.format(time.plusSeconds(copy * periodSeconds));
    }

    /** Each copy begins above the highest number of the one before. */
    private Function<String, LongFunction<String>> numbers(String log, long leastStep) {
        long step = Pattern.compile(pattern)
                .matcher(log)
                .results()
                .mapToLong(number -> Long.parseLong(number.group()) + 1)
                .reduce(leastStep, Math::max);
        return first -> {
            long value = Long.parseLong(first);
            return copy -> Long.toString(value + copy * step);
        };
    }
}
