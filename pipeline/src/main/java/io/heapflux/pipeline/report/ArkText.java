package io.heapflux.pipeline.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Lines as ArkCompiler's log has them. Numbers are as C++ streams print them, and an unknown one is {@code nan}. */
final class ArkText {
    static final double KB = 1024;
    static final double MB = KB * KB;
    static final double MS = 1e6;

    private static final int LABEL_WIDTH = 25;
    private static final int VALUE_WIDTH = 8;
    private static final MathContext SIX_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    private final StringBuilder text = new StringBuilder();

    /** Starts a log message, of which only the first line has the tag. */
    ArkText message() {
        text.append("[gc] ");
        return this;
    }

    ArkText line(String line) {
        text.append(line).append('\n');
        return this;
    }

    ArkText figure(String label, @Nullable Double value, String unit) {
        return figure(label, number(value), unit);
    }

    ArkText figure(String label, String value, String unit) {
        return line(left(label, LABEL_WIDTH) + left(value, VALUE_WIDTH) + unit);
    }

    ArkText space(String label, int labelWidth, @Nullable Long usedBytes, @Nullable Long committedBytes) {
        return line(left(label, labelWidth) + "used:" + right(number(in(KB, usedBytes))) + "KB     committed:"
                + right(number(in(KB, committedBytes))) + "KB");
    }

    static @Nullable Double in(double unit, @Nullable Long amount) {
        return amount == null ? null : amount / unit;
    }

    static String number(@Nullable Double value) {
        if (value == null) {
            return "nan";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(SIX_DIGITS).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < SIX_DIGITS.getPrecision()) {
            return rounded.toPlainString();
        }
        return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static String left(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    private static String right(String text) {
        return " ".repeat(Math.max(0, VALUE_WIDTH - text.length())) + text;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
