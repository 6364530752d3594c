package io.heapflux.cli;

import io.heapflux.cli.config.DurationConverter;
import io.heapflux.cli.io.Streams;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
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

    private Heapflux() {}

    public static void main(String[] args) {
        int status;
        try {
            status = new CommandLine(new Heapflux())
                    // A file's name may start with @.
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .registerConverter(Duration.class, new DurationConverter())
                    .registerConverter(Instant.class, new TimeConverter())
                    .setParameterExceptionHandler((error, unused) -> reportUsage(error))
                    .setExecutionExceptionHandler((error, command, parsed) -> Failure.report(error))
                    .execute(args);
        } catch (OutOfMemoryError error) {
            status = Failure.report(error);
        }
        System.exit(status);
    }

    private static int reportUsage(ParameterException error) {
        CommandLine command = error.getCommandLine();
        if (command.getParent() == null && !(error instanceof UnmatchedArgumentException)) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        String message = String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            message += ". Did you mean " + unmatched.getSuggestions().get(0) + "?";
        }
        Streams.tell(message + " (see '" + command.getCommandSpec().qualifiedName() + " --help')");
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
