package io.heapflux.cli.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes secrets out of text that a library or a broker wrote, or that quotes the command line. */
public final class Secrets {
    private static final String HIDDEN = "[hidden]";
    private static final String NAMES = "(?i)(?:password|secret|passphrase|jaas\\.config|keystore\\.key|user\\.info)";
    private static final Pattern SECRET_NAME = Pattern.compile(NAMES + "$");
    private static final Pattern JAAS_OPTION = Pattern.compile(NAMES + "\\s*=\\s*[\"']?([^\"';]+)");

    /** A stray backslash makes one line of a properties file part of the value above it. */
    private static final Pattern ASSIGNMENT = Pattern.compile("(" + NAMES + "\\s*=).*", Pattern.DOTALL);

    /** A URL with or without its scheme, a login before a host, an Authorization header or a secret's assignment. */
    private static final Pattern SECRET_ARGUMENT = Pattern.compile(
            "://|\\w\\.[a-z]{2,}(?::\\d+)?/|:[^@]*@|(?i:bearer|basic) |(?:(?i:token)|" + NAMES + ")\\s*=");

    private static final Pattern OPTION_PREFIX = Pattern.compile("^--[\\w-]+=");

    private Secrets() {}

    /** Hides each argument that looks like a secret, and each of its parts between commas. */
    public static String hideArguments(String text, List<String> arguments) {
        List<String> secrets = new ArrayList<>();
        for (String argument : arguments) {
            String value = OPTION_PREFIX.matcher(argument).replaceFirst("").strip();
            if (SECRET_ARGUMENT.matcher(value).find()) {
                secrets.add(value);
                secrets.addAll(List.of(value.split(",", -1)));
            } else if (SECRET_ARGUMENT.matcher(argument).find()) {
                secrets.add(argument);
            }
        }
        // A part can be so short that it is also found in the message's own words.
        secrets.replaceAll(secret -> SECRET_ARGUMENT.matcher(secret).find() ? secret : "'" + secret + "'");
        return replace(secrets, text);
    }

    public static String hide(String text, Map<String, String> properties) {
        List<String> secrets = new ArrayList<>();
        properties.forEach((name, value) -> {
            if (!value.isEmpty() && SECRET_NAME.matcher(name).find()) {
                secrets.add(value);
                JAAS_OPTION.matcher(value).results().forEach(option -> secrets.add(option.group(1)));
            }
        });
        return replace(secrets, ASSIGNMENT.matcher(text).replaceFirst("$1" + HIDDEN));
    }

    private static String replace(List<String> secrets, String text) {
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return hidden;
    }
}
