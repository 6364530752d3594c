package io.heapflux.bench;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.LongFunction;

/** A number or time in a log that has to move on when the log is repeated. */
enum Stamp {
    ISO("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d"),
    IBM("[A-Z][a-z]{2} \\d\\d \\d\\d:\\d\\d:\\d\\d \\d{4}"),
    DEVICE("\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d"),
    UPTIME_SECONDS("(?<![\\d:+])\\d+(?=[.,]\\d{3}(?:: |s]))"),
    GC_ID("(?<=GC\\()\\d+"),
    UPTIME_MS("\\d+(?= ms: )"),
    XML_ID("(?<= id=\"| contextid=\"| totalid=\")\\d+");

    /** Each is longer than the logs that it is used for. */
    private static final long PERIOD_SECONDS = 10;

    private static final long LONG_PERIOD_SECONDS = 40;
    private static final long IDS_PER_COPY = 100;

    final String pattern;

    Stamp(String pattern) {
        this.pattern = pattern;
    }

    /** Returns its text in each copy. */
    LongFunction<String> moving(String first) {
        return switch (this) {
            case ISO -> time(first, "uuuu-MM-dd'T'HH:mm:ss", PERIOD_SECONDS);
            case IBM -> time(first, "MMM dd HH:mm:ss uuuu", LONG_PERIOD_SECONDS);
            case DEVICE -> time("2027-" + first, "uuuu-MM-dd HH:mm:ss", LONG_PERIOD_SECONDS);
            case UPTIME_SECONDS -> number(first, PERIOD_SECONDS);
            case UPTIME_MS -> number(first, PERIOD_SECONDS * 100);
            case GC_ID, XML_ID -> number(first, IDS_PER_COPY);
        };
    }

    private static LongFunction<String> time(String first, String layout, long periodSeconds) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(layout, Locale.ENGLISH);
        LocalDateTime time = LocalDateTime.parse(first, format);
        return copy -> format.format(time.plusSeconds(copy * periodSeconds));
    }

    private static LongFunction<String> number(String first, long step) {
        long value = Long.parseLong(first);
        return copy -> Long.toString(value + copy * step);
    }
}
