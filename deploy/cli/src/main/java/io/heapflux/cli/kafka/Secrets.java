package io.heapflux.cli.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes secrets out of text that a library or a broker wrote. */
public final class Secrets {
    private static final String HIDDEN = "[hidden]";
    private static final String NAMES = "(?i)(?:password|secret|passphrase|jaas\\.config|keystore\\.key|user\\.info)";
    private static final Pattern SECRET_NAME = Pattern.compile(NAMES + "$");
    private static final Pattern JAAS_OPTION = Pattern.compile(NAMES + "\\s*=\\s*[\"']?([^\"';]+)");

    /** A stray backslash makes one line of a properties file part of the value above it. */
    private static final Pattern ASSIGNMENT = Pattern.compile("(" + NAMES + "\\s*=).*", Pattern.DOTALL);

    private Secrets() {}

    public static String hide(String text, Map<String, String> properties) {
        List<String> secrets = new ArrayList<>();
        properties.forEach((name, value) -> {
            if (!value.isEmpty() && SECRET_NAME.matcher(name).find()) {
                secrets.add(value);
                JAAS_OPTION.matcher(value).results().forEach(option -> secrets.add(option.group(1)));
            }
        });
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        String hidden = ASSIGNMENT.matcher(text).replaceFirst("$1" + HIDDEN);
        for (String secret : secrets) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return hidden;
    }
}
