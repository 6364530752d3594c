package io.heapflux.pipeline.diagnosis;

import java.math.BigDecimal;
import java.math.MathContext;

/** Figures within a sentence, to three significant digits. */
final class Words {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final double MIB = 1 << 20;

    private Words() {}

    static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(THREE_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }

    static String percent(double share) {
        return number(share * 100) + "%";
    }

    static String size(double bytes) {
        return bytes < 1024 * MIB ? number(bytes / MIB) + " MiB" : number(bytes / MIB / 1024) + " GiB";
    }

    static String time(double ms) {
        if (ms < 1000) {
            return number(ms) + " ms";
        }
        if (ms < 120_000) {
            return number(ms / 1000) + " s";
        }
        double hours = ms / 3_600_000;
        return hours < 2
                ? number(hours * 60) + " min"
                : hours < 48 ? number(hours) + " h" : number(hours / 24) + " days";
    }
}
