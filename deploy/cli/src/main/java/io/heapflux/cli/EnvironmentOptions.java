package io.heapflux.cli;

import static io.heapflux.cli.Words.PARAMETERS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Adds to a command line what it leaves out and {@code HEAPFLUX_<OPTION>} variables give. */
final class EnvironmentOptions {
    private static final String GLOB_VARIABLE = "HEAPFLUX_GLOB";
    private static final Set<String> KAFKA = Set.of("--bootstrap", "--kafka-config");
    private static final Set<String> YES = Set.of("true", "yes", "on", "1");
    private static final Set<String> NO = Set.of("false", "no", "off", "0");

    private final Map<String, String> environment;
    private final Words typed;
    private final List<String> words;
    private final Map<String, String> variablesByOption = new LinkedHashMap<>();

    EnvironmentOptions(CommandSpec root, List<String> commandLine, Map<String, String> environment) {
        this.environment = environment;
        typed = Words.of(root, commandLine);
        words = new ArrayList<>(commandLine);
        List<String> added = new ArrayList<>();
        for (OptionSpec option : typed.command().options()) {
            String name = option.longestName();
            String variable = "HEAPFLUX_" + name.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
            if (!option.usageHelp() && !option.versionHelp() && isSet(variable) && isOpen(name)) {
                added.addAll(wordsFor(option, value(variable)));
                variablesByOption.put(name, variable);
            }
        }
        if (typed.command().name().equals("collect") && isSet(GLOB_VARIABLE) && isOpen(PARAMETERS)) {
            added.addAll(split(value(GLOB_VARIABLE)));
        }
        words.addAll(typed.afterCommand(), added);
    }

    List<String> commandLine() {
        return words;
    }

    /** Returns the variables behind the options that a message names, since the user never typed those. */
    List<String> variablesBehind(String message) {
        return variablesByOption.entrySet().stream()
                .filter(entry -> Pattern.compile(entry.getKey() + "(?![\\w-])")
                        .matcher(message)
                        .find())
                .map(Map.Entry::getValue)
                .toList();
    }

    private String value(String variable) {
        return environment.getOrDefault(variable, "");
    }

    /** Kubernetes sets NAME_PORT=tcp://... in every pod, for each Service of the namespace. */
    private boolean isSet(String variable) {
        String value = value(variable);
        return !value.isBlank() && !(variable.endsWith("_PORT") && value.matches("(tcp|udp|sctp)://.*"));
    }

    /** The command line wins, also over the alternative to what it gives. A replay publishes only if told to there. */
    private boolean isOpen(String name) {
        Set<String> given = typed.given().keySet();
        boolean kafkaGiven = KAFKA.stream().anyMatch(given::contains);
        return !given.contains(name)
                && switch (typed.command().name()) {
                    case "replay" -> kafkaGiven || !KAFKA.contains(name);
                    case "engine" ->
                        KAFKA.contains(name) ? !given.contains("--out") : !(name.equals("--out") && kafkaGiven);
                    case "collect" ->
                        name.equals(PARAMETERS)
                                ? !given.contains("--pid")
                                : !(name.equals("--pid") && given.contains(PARAMETERS));
                    default -> true;
                };
    }

    private static List<String> wordsFor(OptionSpec option, String value) {
        String name = option.longestName();
        if (option.isMultiValue()) {
            return split(value).stream().map(item -> name + "=" + item).toList();
        }
        if (option.typeInfo().isBoolean()) {
            String answer = value.strip().toLowerCase(Locale.ROOT);
            if (YES.contains(answer) || NO.contains(answer)) {
                return YES.contains(answer) ? List.of(name) : List.of();
            }
        }
        return List.of(name + "=" + value.strip());
    }

    /** One a line, or else between commas. A comma within braces belongs to a glob. */
    private static List<String> split(String value) {
        return Pattern.compile(value.contains("\n") ? "\n" : ",(?![^{]*})")
                .splitAsStream(value)
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
