package io.heapflux.cli;

import io.heapflux.cli.log.Log;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports wrong usage and failed commands. As lambdas, these would keep picocli's interfaces out of the class data. */
final class Errors implements IParameterExceptionHandler, IExecutionExceptionHandler {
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
        String message = String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            message += ". Did you mean " + unmatched.getSuggestions().get(0) + "?";
        }
        List<String> variables = options.variablesBehind(message);
        String origin = variables.isEmpty() ? "" : "set by " + String.join(" and ", variables) + "; ";
        Log.tell(
                Log.Level.error,
                message + " (" + origin + "see '" + command.getCommandSpec().qualifiedName() + " --help')",
                null);
        return ExitCode.USAGE;
    }

    @Override
    public int handleExecutionException(Exception error, CommandLine command, ParseResult parsed) {
        return Failure.report(error);
    }
}
