package io.heapflux.cli;

import io.heapflux.cli.kafka.Secrets;
import io.heapflux.cli.log.Log;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports wrong usage and failed commands. As lambdas, these would keep picocli's interfaces out of the class data. */
final class Errors implements IParameterExceptionHandler, IExecutionExceptionHandler {
    private static final Pattern OPTION_NAME = Pattern.compile("--?[A-Za-z][A-Za-z-]*");
    private static final Pattern COMMAND_NAME = Pattern.compile("[A-Za-z-]{1,16}");
    private static final Pattern INDEX = Pattern.compile("^Unmatched arguments? (?:at|from) index (\\d+)");

    private final EnvironmentOptions options;

    Errors(EnvironmentOptions options) {
        this.options = options;
    }

    @Override
    public int handleParseException(ParameterException error, String[] args) {
        CommandLine command = error.getCommandLine();
        if (command.getParent() == null
                && !(error instanceof UnmatchedArgumentException)
                && error.getArgSpec() == null
                && !Log.isJson()) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        String message = describe(error, args);
        List<String> variables = options.variablesBehind(message);
        String origin = variables.isEmpty() ? "" : "set by " + String.join(" and ", variables) + "; ";
        Log.tell(
                Log.Level.error,
                message + " (" + origin + "see '" + command.getCommandSpec().qualifiedName() + " --help')",
                null);
        return ExitCode.USAGE;
    }

    static String describe(ParameterException error, String[] args) {
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            List<String> suggestions = unmatched.getSuggestions();
            return describeUnmatched(unmatched)
                    + (suggestions.isEmpty() ? "" : ". Did you mean " + suggestions.get(0) + "?");
        }
        return Secrets.hideArguments(String.valueOf(error.getMessage()).replaceFirst("^Error: ", ""), List.of(args));
    }

    /** Quotes only a name. What follows a mistyped option could be any secret. */
    private static String describeUnmatched(UnmatchedArgumentException error) {
        String word = error.getUnmatched().get(0);
        Matcher option = OPTION_NAME.matcher(word);
        if (option.lookingAt()) {
            return "Unknown option: '" + option.group() + "'";
        }
        if (error.getCommandLine().getParent() == null) {
            return COMMAND_NAME.matcher(word).matches() ? "Unknown command: '" + word + "'" : "Unknown command";
        }
        Matcher index = INDEX.matcher(String.valueOf(error.getMessage()));
        return (index.find() ? "Argument " + (Integer.parseInt(index.group(1)) + 1) : "An argument")
                + " belongs to no option, and the command takes no more";
    }

    @Override
    public int handleExecutionException(Exception error, CommandLine command, ParseResult parsed) {
        return Failure.report(error);
    }
}
