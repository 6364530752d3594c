package io.heapflux.cli.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads lengths of time such as {@code 30s}, {@code 1.5h} and {@code 1h30m}. */
public final class DurationConverter implements ITypeConverter<Duration> {
    static final BigDecimal SHORTEST_MS = BigDecimal.ONE;

    private static final Pattern PART =
            Pattern.compile("(?<amount>\\d{1,12}(\\.\\d{1,9})?)\\h*(?<unit>ms|s|m|h|d)\\h*");
    private static final Map<String, Long> UNIT_MS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Duration LONGEST = Duration.ofDays(3660);

    @Override
    public Duration convert(String text) {
        return convert(text, SHORTEST_MS);
    }

    static Duration convert(String text, BigDecimal shortestMs) {
        BigDecimal millis = BigDecimal.ZERO;
        Matcher part = PART.matcher(text);
        for (int at = 0; at < text.length(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a length of time such as 200ms, 30s, 1h30m or 7d");
            }
            BigDecimal unit = BigDecimal.valueOf(UNIT_MS.getOrDefault(part.group("unit"), 0L));
            millis = millis.add(new BigDecimal(part.group("amount")).multiply(unit));
        }
        if (millis.compareTo(shortestMs) < 0 || millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0) {
            throw new TypeConversionException(
                    "'" + text + "' is not between " + shortestMs + "ms and " + LONGEST.toDays() + "d");
        }
        return Duration.ofNanos(millis.movePointRight(6).longValue());
    }
}
