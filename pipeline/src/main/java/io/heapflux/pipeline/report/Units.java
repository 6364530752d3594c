package io.heapflux.pipeline.report;

import io.heapflux.pipeline.web.Range;
import io.heapflux.schemas.results.Bucket;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Figures as people read them: three significant digits, a fitting unit, and a dash for the unknown. */
public final class Units {
    static final String UNKNOWN = "-";

    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

    private Units() {}

    public static String millis(@Nullable Double ms) {
        if (ms == null) {
            return UNKNOWN;
        }
        if (ms < 999.5) {
            return rounded(ms) + " ms";
        }
        if (ms < 120_000) {
            return rounded(ms / 1000) + " s";
        }
        double hours = ms / 3_600_000;
        return hours < 2
                ? rounded(hours * 60) + " min"
                : hours < 48 ? rounded(hours) + " h" : rounded(hours / 24) + " days";
    }

    public static String percent(@Nullable Double share) {
        return share == null ? UNKNOWN : rounded(share * 100) + "%";
    }

    public static String bytes(@Nullable Number bytes) {
        if (bytes == null) {
            return UNKNOWN;
        }
        double amount = bytes.doubleValue();
        int unit = 0;
        for (; amount >= 1024 && unit < BYTE_UNITS.size() - 1; unit++) {
            amount /= 1024;
        }
        return rounded(amount) + " " + BYTE_UNITS.get(unit);
    }

    static String perSecond(@Nullable Double bytes) {
        return bytes == null ? UNKNOWN : bytes(bytes) + "/s";
    }

    static String moment(@Nullable Long timeMs) {
        if (timeMs == null) {
            return UNKNOWN;
        }
        return Range.isDate(timeMs)
                ? Instant.ofEpochMilli(timeMs).toString()
                : "uptime " + BigDecimal.valueOf(timeMs, 3) + " s";
    }

    /** Returns ART's {@code count:windows} form. */
    static String histogram(List<Bucket> buckets) {
        return buckets.stream()
                .map(bucket -> bucket.getValue() + ":" + bucket.getCount())
                .collect(Collectors.joining(","));
    }

    /** Returns text from the input without the characters that would steer a terminal. */
    static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> safe.appendCodePoint(
                        Character.isISOControl(c) || Character.getType(c) == Character.FORMAT ? '?' : c));
        return safe.toString();
    }

    public static String rounded(double value) {
        return BigDecimal.valueOf(value)
                .round(THREE_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }
}
