package io.heapflux.cli;

import io.heapflux.cli.log.Log;
import org.apache.commons.lang3.EnumUtils;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options of every command for standard error. */
@SuppressWarnings("UnusedVariable") // The fields are for picocli's help and checks.
final class LogOptions {
    private static final String FORMAT = "--log-format";
    private static final String LEVEL = "--log-level";

    @Option(
            names = FORMAT,
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            order = 1000,
            description = "Of standard error: text (default), or json for one object a line.")
    private Log.Format format = Log.Format.text;

    @Option(
            names = LEVEL,
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            order = 1001,
            description = "Of Kafka's and other libraries' logs: ${COMPLETION-CANDIDATES} (default: off).")
    private Log.Level level = Log.Level.off;

    /** Comes before parsing, so that a usage error has the format too. */
    static void apply(Words words) {
        Log.configure(
                EnumUtils.getEnumIgnoreCase(Log.Format.class, words.given().get(FORMAT), Log.Format.text),
                EnumUtils.getEnumIgnoreCase(Log.Level.class, words.given().get(LEVEL), Log.Level.off));
    }
}
