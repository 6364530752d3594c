package io.heapflux.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What a command line names, found before it is parsed and whether or not it is valid.
 *
 * @param afterCommand the index of the word that follows the command's name
 * @param given values by option name, and the first parameter under {@link #PARAMETERS}
 */
record Words(CommandSpec command, int afterCommand, Map<String, String> given) {
    static final String PARAMETERS = "parameters";

    static Words of(CommandSpec root, List<String> words) {
        CommandSpec command = root;
        int afterCommand = 0;
        Map<String, String> given = new HashMap<>();
        int next = 0;
        while (next < words.size()) {
            String word = words.get(next++);
            String[] parts = word.split("=", 2);
            OptionSpec option = command.optionsMap().get(parts[0]);
            CommandLine subcommand = command.subcommands().get(word);
            if (word.equals("--")) {
                words.stream().skip(next).findFirst().ifPresent(first -> given.putIfAbsent(PARAMETERS, first));
                break;
            } else if (subcommand != null) {
                command = subcommand.getCommandSpec();
                afterCommand = next;
            } else if (option == null) {
                given.putIfAbsent(PARAMETERS, word);
            } else if (parts.length == 1 && option.arity().min() > 0 && next < words.size()) {
                given.put(option.longestName(), words.get(next++));
            } else {
                given.put(option.longestName(), parts[parts.length - 1]);
            }
        }
        return new Words(command, afterCommand, given);
    }
}
