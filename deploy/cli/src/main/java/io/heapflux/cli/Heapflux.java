package io.heapflux.cli;

import io.heapflux.cli.config.DurationConverter;
import io.heapflux.cli.log.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Results go to standard output, and all else to standard error. */
@Command(
        name = "heapflux",
        description = "GC telemetry on Kafka, with the same figures live and in replay.",
        mixinStandardHelpOptions = true,
        versionProvider = Heapflux.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = false,
        footer = "%nAn option such as --http-port can also be set as HEAPFLUX_HTTP_PORT.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:failed", "2:wrong usage", "3:a gate was not met"},
        subcommands = {
            DemoCommand.class,
            ReplayCommand.class,
            CompareCommand.class,
            CollectCommand.class,
            BrokerCommand.class,
            EngineCommand.class,
            RunCommand.class,
            TailCommand.class,
            RecordCommand.class,
            ReprocessCommand.class
        })
public final class Heapflux {
    static final int GATE_NOT_MET = 3;

    @Mixin
    final LogOptions log = new LogOptions();

    private Heapflux() {}

    public static void main(String[] args) {
        int status;
        try {
            CommandLine parser = parser();
            EnvironmentOptions options =
                    new EnvironmentOptions(parser.getCommandSpec(), List.of(args), System.getenv());
            LogOptions.apply(Words.of(parser.getCommandSpec(), options.commandLine()));
            status = parser.setParameterExceptionHandler((error, unused) -> reportUsage(error, options))
                    .setExecutionExceptionHandler((error, command, parsed) -> Failure.report(error))
                    .execute(options.commandLine().toArray(String[]::new));
        } catch (OutOfMemoryError error) {
            status = Failure.report(error);
        }
        System.exit(status);
    }

    static CommandLine parser() {
        return new CommandLine(new Heapflux())
                // A file's name may start with @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, new DurationConverter())
                .registerConverter(Instant.class, new TimeConverter());
    }

    private static int reportUsage(ParameterException error, EnvironmentOptions options) {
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

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Heapflux.class.getPackage().getImplementationVersion();
            return new String[] {"heapflux " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
