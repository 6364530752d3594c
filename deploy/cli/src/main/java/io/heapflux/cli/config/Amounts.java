package io.heapflux.cli.config;

import io.heapflux.schemas.results.FigureUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of a threshold. A share needs its percent sign, since a bare 5 or 0.5 could be meant either way. */
final class Amounts {
    private static final Pattern AMOUNT = Pattern.compile("(?<number>\\d{1,12}(\\.\\d{1,9})?)\\h*(?<suffix>[%a-z]*)");
    private static final Map<String, Double> BYTES =
            Map.of("kb", 0x1p10, "kib", 0x1p10, "mb", 0x1p20, "mib", 0x1p20, "gb", 0x1p30, "gib", 0x1p30);

    private Amounts() {}

    static double read(Setting setting, FigureUnit unit) {
        if (unit == FigureUnit.ms) {
            return setting.duration().toNanos() / 1e6;
        }
        Matcher amount = AMOUNT.matcher(setting.text().toLowerCase(Locale.ROOT));
        boolean matches = amount.matches();
        double number = matches ? Double.parseDouble(amount.group("number")) : 0;
        String suffix = matches ? amount.group("suffix") : "";
        return switch (unit) {
            case share ->
                checked(
                        setting,
                        number / 100,
                        suffix.equals("%") && number <= 100,
                        "a share above 0% and up to 100%, such as 10%");
            case factor ->
                checked(
                        setting,
                        number,
                        (suffix.isEmpty() || suffix.equals("x")) && number > 1,
                        "a factor above 1, such as 2.5");
            case bytes ->
                checked(setting, number * BYTES.getOrDefault(suffix, 0.0), true, "a size such as 512KB, 16MB or 1GB");
            default ->
                checked(setting, number, suffix.isEmpty() && number == Math.rint(number), "a whole number above 0");
        };
    }

    private static double checked(Setting setting, double value, boolean valid, String expected) {
        if (!valid || value <= 0) {
            throw setting.error("'" + setting.text() + "' is not " + expected);
        }
        return value;
    }
}
