package io.heapflux.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Checks on arguments that their types do not express. */
final class Usage {
    private Usage() {}

    static void require(CommandSpec command, boolean holds, String message) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), message);
        }
    }

    static void requireRange(CommandSpec command, String option, long value, long min, long max) {
        require(
                command,
                value >= min && value <= max,
                option + " must be from " + min + " to " + max + ", not " + value);
    }
}
