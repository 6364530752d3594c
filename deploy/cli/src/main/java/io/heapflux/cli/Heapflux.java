package io.heapflux.cli;

import io.heapflux.cli.config.DurationConverter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ScopeType;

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
        exitCodeList = {"0:done", "1:failed", "2:wrong usage", "3:a gate was not met"})
public sealed class Heapflux {
    static final int GATE_NOT_MET = 3;

    @Mixin
    final LogOptions log = new LogOptions();

    /** What help and shell completion are made from. */
    @Command(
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
    static final class WithAllCommands extends Heapflux {}

    private Heapflux() {}

    public static void main(String[] args) {
        // Picocli would search every jar for Groovy, and load JDBC, for features that no option uses.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        if (args.length > 0 && (args[0].equals("replay") || args[0].equals("compare"))) {
            Preload.inBackground();
        }
        int status;
        try {
            CommandLine parser = parser(args);
            EnvironmentOptions options =
                    new EnvironmentOptions(parser.getCommandSpec(), List.of(args), System.getenv());
            LogOptions.apply(Words.of(parser.getCommandSpec(), options.commandLine()));
            Errors errors = new Errors(options);
            status = parser.setParameterExceptionHandler(errors)
                    .setExecutionExceptionHandler(errors)
                    .execute(options.commandLine().toArray(String[]::new));
        } catch (OutOfMemoryError error) {
            status = Failure.report(error);
        }
        System.exit(status);
    }

    static CommandLine parser(String... args) {
        return commandsFor(args.length == 0 ? "" : args[0])
                // A file's name may start with @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, new DurationConverter())
                .registerConverter(Instant.class, new TimeConverter());
    }

    /** Reading the options of every command takes longer than a small replay. */
    private static CommandLine commandsFor(String firstWord) {
        for (Class<?> type : WithAllCommands.class.getAnnotation(Command.class).subcommands()) {
            if (type.getAnnotation(Command.class).name().equals(firstWord)) {
                return new CommandLine(new Heapflux()).addSubcommand(type);
            }
        }
        return new CommandLine(new WithAllCommands());
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Heapflux.class.getPackage().getImplementationVersion();
            return new String[] {"heapflux " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
